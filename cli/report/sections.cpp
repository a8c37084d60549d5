#include "cli/report/sections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/config/units.hpp"

namespace bt::cli {

void write_cells(JsonWriter& json, std::string_view name, const std::vector<std::string>& cells) {
    json.array(name);
    for (const std::string& cell : cells) json.text("", shortened(cell, 400));
    json.close();
}

void write_table(JsonWriter& json, std::string_view name, const std::vector<Row>& rows) {
    json.array(name);
    for (const Row& row : rows) write_cells(json, "", row);
    json.close();
}

void write_messages(JsonWriter& json, std::string_view name, std::vector<std::string> messages,
                    const ShownPaths& paths) {
    constexpr std::size_t most = 20;
    if (const std::size_t count = messages.size(); count > most) {
        messages.resize(most);
        messages.push_back(fmt::format("and {} more, which are in the log", grouped(count - most)));
    }
    for (std::string& message : messages) message = paths.in(message);
    write_cells(json, name, messages);
}

void History::add(Seconds time, Decimal value) {
    constexpr std::size_t most_points = 256;
    last_ = fmt::format("[{:.4g},{}]", time.count(), value.text());
    if (seen_++ % stride_ == 0) points_.push_back(last_);
    if (points_.size() < most_points) return;
    for (std::size_t index = 1; index < most_points / 2; ++index)
        points_[index] = std::move(points_[2 * index]);
    points_.resize(most_points / 2);
    stride_ *= 2;
}

std::string History::json() const {
    std::string text = "[";
    for (const std::string& point : points_) text += point == last_ ? "" : point + ',';
    return text + last_ + ']';
}

void Improvements::add(Seconds time, Decimal value, const char* finder) {
    constexpr std::size_t most_rows = 100;
    const std::string name = finder == nullptr ? "" : finder;
    ++by_finder_[name];
    if (last_.empty()) first_value_ = value.text();
    if (last_.size() == most_rows) last_.pop_front();
    last_.push_back(fmt::format("[{},{},{}]", json_text(duration_text(time)),
                                json_text(value.text()), json_text(name)));
}

std::string Improvements::json() const {
    JsonWriter json;
    json.text("first", first_value_).array("last");
    for (const std::string& row : last_) json.literal("", row);
    json.close().object("byFinder");
    for (const auto& [finder, count] : by_finder_) json.number(finder, count);
    return json.finish();
}

std::string profile_json(const search::DepthCounts& counted, const search::DepthCounts& sampled,
                         std::uint64_t nodes) {
    constexpr std::size_t most_rows = 100;
    const std::size_t depths = std::max(counted.rows.size(), sampled.rows.size());
    const std::size_t step = std::max<std::size_t>(1, (depths + most_rows - 1) / most_rows);
    std::vector<std::array<double, std::tuple_size_v<search::DepthCounts::Row>>> rows(
        (depths + step - 1) / step);
    const double scale = static_cast<double>(nodes - std::min(nodes, counted.nodes())) /
                         static_cast<double>(std::max<std::uint64_t>(1, sampled.nodes()));
    for (const auto& [counts, weight] : {std::pair{&counted, 1.0}, {&sampled, scale}}) {
        for (std::size_t depth = 0; depth < counts->rows.size(); ++depth) {
            for (std::size_t fate = 0; fate < rows.front().size(); ++fate)
                rows[depth / step][fate] += weight * static_cast<double>(counts->rows[depth][fate]);
        }
    }
    JsonWriter json;
    json.number("nodes", nodes)
        .number("counted", counted.nodes())
        .number("sampled", sampled.nodes())
        .number("step", step)
        .array("rows");
    for (const auto& row : rows) {
        json.array("");
        for (const double count : row) json.real("", std::round(count));
        json.close();
    }
    return json.finish();
}

}  // namespace bt::cli
