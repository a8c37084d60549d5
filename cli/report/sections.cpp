#include "cli/report/sections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/output/json_writer.hpp"

namespace bt::cli {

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

std::string tree_json(const host::Model& model, const search::Outline& outline, Pictures& pictures,
                      Clock::time_point draw_until) {
    using Kind = search::Outline::Node::Kind;
    constexpr std::array kinds{"branched", "dead-end",   "refused", "cut",
                               "solution", "unexplored", "more"};
    JsonWriter json;
    json.boolean("whole", outline.is_whole).array("nodes");
    for (const search::Outline::Node& node : outline.nodes) {
        json.object("")
            .text("kind", kinds.at(static_cast<std::size_t>(node.kind)))
            .number("depth", node.path.size() + (node.kind == Kind::more ? 1 : 0))
            .text("words", node.words.substr(0, 120));
        if (model.goal() == Goal::best && (node.kind == Kind::cut || node.kind == Kind::solution))
            json.text("value", model.value_of(node.gain).text());
        if (node.kind != Kind::refused && node.kind != Kind::more && model.type().draw != nullptr &&
            !model.has_starts() && Clock::now() < draw_until)
            json.literal("picture",
                         pictures.add(host::Replay(model, node.path, host::Replay::SoFar{})));
        json.close();
    }
    return json.finish();
}

}  // namespace bt::cli
