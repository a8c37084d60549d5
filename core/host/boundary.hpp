// Crossing into a plugin and back. No exception passes through its code in either direction: one
// waits here until the call returns.
#pragma once

#include <bt/abi.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string_view>
#include <type_traits>

namespace bt::host {

const bt_host& services();

// Where plugins' warnings go. Set it before any thread starts.
void on_warning(std::function<void(std::uint64_t line, std::string_view message)> handler);

struct Crossing {
    unsigned depth = 0;  // calls into a plugin that have not returned
    bool failed = false;
};
inline constinit thread_local Crossing crossing;

void hold_current_exception() noexcept;
[[noreturn]] void throw_held_exception();

// Calls a plugin's function, and throws what it reported.
template <class Function, class... Arguments>
auto cross(Function function, Arguments... arguments) {
    const auto returned = [] {
        --crossing.depth;
        if (crossing.failed) [[unlikely]]
            throw_held_exception();
    };
    ++crossing.depth;
    if constexpr (std::is_void_v<decltype(function(arguments...))>) {
        function(arguments...);
        returned();
    } else {
        auto result = function(arguments...);
        returned();
        return result;
    }
}

// Calls a plugin's function that frees something, if it has one. These cannot fail.
template <class Function, class... Arguments>
void release(Function function, Arguments... arguments) noexcept {
    if (function == nullptr) return;
    ++crossing.depth;
    function(arguments...);
    --crossing.depth;
}

// Runs the host's side of a callback. Once one has failed, the rest of that call's are skipped.
template <class Body>
auto called_back(const Body& body) noexcept {
    try {
        if (!crossing.failed) return body();
    } catch (...) {
        hold_current_exception();
    }
    return std::invoke_result_t<Body>();
}

// A plugin's struct at today's size: fields that it was built without read as zero.
template <class Struct>
Struct widened(const Struct& theirs) {
    Struct ours{};
    std::memcpy(&ours, &theirs, std::min(theirs.size, sizeof ours));
    return ours;
}

// A zeroed struct that knows its size.
template <class Struct>
constexpr Struct sized() {
    Struct result{};
    result.size = sizeof result;
    return result;
}

}  // namespace bt::host
