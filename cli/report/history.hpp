// How a search's value and bound moved, as JSON. page/data.js has the types.
#pragma once

#include <fmt/format.h>

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "cli/config/units.hpp"
#include "cli/output/formats/json_writer.hpp"

namespace bt::cli {

// A value over time, thinned as it grows. The last point is always kept.
class History {
public:
    void add(Seconds time, Decimal value) {
        constexpr std::size_t most_points = 256;
        last_ = fmt::format("[{:.4g},{}]", time.count(), value.text());
        if (seen_++ % stride_ == 0) points_.push_back(last_);
        if (points_.size() < most_points) return;
        for (std::size_t index = 1; index < most_points / 2; ++index)
            points_[index] = std::move(points_[2 * index]);
        points_.resize(most_points / 2);
        stride_ *= 2;
    }

    std::string json() const {
        std::string text = "[";
        for (const std::string& point : points_) text += point == last_ ? "" : point + ',';
        return text + last_ + ']';
    }

    bool is_thinned() const { return stride_ > 1; }

private:
    std::vector<std::string> points_;
    std::string last_;
    std::uint64_t seen_ = 0, stride_ = 1;
};

// The last of a search's better solutions, and how many of them all each of its parts found.
class Improvements {
public:
    // `finder` is empty for the strategy itself.
    void add(Seconds time, Decimal value, const std::string& finder) {
        constexpr std::size_t most_rows = 100;
        ++by_finder_[finder];
        if (last_.empty()) first_value_ = value.text();
        if (last_.size() == most_rows) last_.pop_front();
        last_.push_back(fmt::format("[{},{},{}]", json_text(duration_text(time)),
                                    json_text(value.text()), json_text(finder)));
    }

    std::string json() const {
        JsonWriter json;
        json.text("first", first_value_).array("last");
        for (const std::string& row : last_) json.literal("", row);
        json.close().object("byFinder");
        for (const auto& [finder, count] : by_finder_) json.number(finder, count);
        return json.finish();
    }

private:
    std::deque<std::string> last_;
    std::string first_value_;
    std::map<std::string, std::uint64_t> by_finder_;
};

}  // namespace bt::cli
