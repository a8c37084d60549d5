// The C callbacks by which a plugin describes a solution, as calls of an object's members.
#pragma once

#include <algorithm>
#include <string_view>

#include "host/boundary.hpp"
#include "host/model/replay.hpp"

namespace bt::solver {

// The sink has `open(name, is_array)`, `close()`, and `add(name, value)` for a Decimal, a bool and
// a string_view. A plugin may close more or less than it opened.
template <class Sink>
void write_data(const host::Replay& solution, Sink& sink) {
    static constexpr auto add = [](void* to, const char* name, auto value) {
        host::called_back([&] { static_cast<Sink*>(to)->add(name == nullptr ? "" : name, value); });
    };
    const auto open = [](void* to, const char* name, bool is_array) {
        host::called_back(
            [&] { static_cast<Sink*>(to)->open(name == nullptr ? "" : name, is_array); });
    };
    const auto close = [](void* to) {
        host::called_back([&] { static_cast<Sink*>(to)->close(); });
    };
    const auto number = [](void* to, const char* name, std::int64_t digits, std::uint32_t places) {
        add(to, name, Decimal{digits, static_cast<int>(std::min(places, 1000U))});
    };
    const auto text = [](void* to, const char* name, const char* bytes, std::size_t length) {
        add(to, name, std::string_view(bytes, length));
    };
    solution.write_data({sizeof(bt_data), &sink, open, close, number, add, text});
}

}  // namespace bt::solver
