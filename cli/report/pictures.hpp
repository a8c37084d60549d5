// The pictures of a report. Those of nearby states are much alike, so each shape is kept once, and
// a picture is a list of runs of shapes: the first, and how many.
#pragma once

#include <bt/abi.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "cli/config/units.hpp"
#include "cli/output/formats/json_writer.hpp"
#include "host/model/kernels.hpp"

namespace bt::cli {

class Pictures {
public:
    // As JSON; null when the plugin draws nothing, or more than the page has room for.
    std::string add(const std::function<void(const bt_picture&)>& draw) {
        struct Drawing {
            Pictures& pictures;
            std::vector<std::size_t> runs;
        } drawing{*this, {}};
        const auto add_shape = [](void* context, const bt_shape* shape) {
            host::called_back([&] {
                auto& [pictures, runs] = *static_cast<Drawing*>(context);
                if (pictures.is_full()) return;
                const std::size_t number = pictures.number_of(host::widened(*shape));
                if (runs.empty() || runs[runs.size() - 2] + runs.back() != number) {
                    runs.insert(runs.end(), {number, 0});
                    pictures.bytes_ += 10;
                }
                ++runs.back();
            });
        };
        if (!is_full()) draw({sizeof(bt_picture), &drawing, add_shape});
        if (drawing.runs.empty() || is_full()) return "null";
        return fmt::format("[{}]", fmt::join(drawing.runs, ","));
    }

    bool is_full() const { return bytes_ > most_picture_bytes; }
    std::string shapes_json() const { return '[' + shapes_ + ']'; }

private:
    static constexpr std::size_t most_picture_bytes = 800'000;
    std::size_t number_of(const bt_shape& shape) {
        const std::array numbers{shape.x, shape.y, shape.dx, shape.dy, shape.extent};
        const std::string text = shortened(host::view_of(shape.text), 200);
        std::string key(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
        key.append(1, static_cast<char>(shape.kind))
            .append(1, static_cast<char>(shape.tone))
            .append(text);
        const auto [known, is_new] = numbers_.try_emplace(std::move(key), numbers_.size());
        if (!is_new) return known->second;

        std::string json =
            fmt::format("{}[{},{}", shapes_.empty() ? "" : ",", shape.kind, shape.tone);
        for (const double number : numbers)
            json += fmt::format(",{:.6g}", std::isfinite(number) ? number : 0);
        json += ',' + json_text(text) + ']';
        bytes_ += json.size() + 5 * static_cast<std::size_t>(
                                        std::ranges::count(json, '<'));  // the page escapes those
        shapes_ += json;
        return known->second;
    }

    std::unordered_map<std::string, std::size_t> numbers_;
    std::string shapes_;
    std::size_t bytes_ = 0;
};

}  // namespace bt::cli
