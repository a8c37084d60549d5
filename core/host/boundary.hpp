// Calls into a plugin, and its calls back. No exception passes through its code in either
// direction: one waits here until the call returns.
#pragma once

#include <bt/abi.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string_view>
#include <type_traits>
#include <utility>

namespace bt::host {

const bt_host& services();
// For a model in the caller's own program: each failure keeps the exception that was thrown.
const bt_host& services_keeping_exceptions();

// Sets what a plugin reaches from this thread, for as long as it lives. Null sets nothing.
template <class Function>
class ScopedCallback {
public:
    explicit ScopedCallback(const Function* function) : outer_(std::exchange(current_, function)) {}
    ScopedCallback(const ScopedCallback&) = delete;
    ScopedCallback& operator=(const ScopedCallback&) = delete;
    ~ScopedCallback() { current_ = outer_; }

    static const Function* current() { return current_; }

private:
    static inline constinit thread_local const Function* current_ = nullptr;
    const Function* outer_;
};

enum class Severity : std::uint8_t { note, warning };
using WarningHandler = std::function<void(Severity, std::uint64_t line, std::string_view message)>;
using WarningScope = ScopedCallback<WarningHandler>;

// Once it has told a plugin to stop, that call throws CallStopped, whatever it returns.
using StopQuery = std::function<bool()>;
using StopScope = ScopedCallback<StopQuery>;

// To this thread's handler, if it has one.
void warn(std::uint64_t line, std::string_view message);

struct PluginCall {
    enum class State : std::uint8_t { sound, told_to_stop, failed };

    unsigned depth = 0;  // calls into a plugin that have not returned
    State state = State::sound;
    bool asks_to_stop = false;  // some call on this thread has used `should_stop`
};
inline constinit thread_local PluginCall plugin_call;

inline bool call_is_sound() { return plugin_call.state == PluginCall::State::sound; }
void hold_current_exception() noexcept;
[[noreturn]] void throw_held_exception();

// Calls a plugin's function, and throws what it reported.
template <class Function, class... Arguments>
auto call_plugin(Function function, Arguments... arguments) {
    const auto returned = [] {
        --plugin_call.depth;
        if (!call_is_sound()) [[unlikely]]
            throw_held_exception();
    };
    ++plugin_call.depth;
    if constexpr (std::is_void_v<decltype(function(arguments...))>) {
        function(arguments...);
        returned();
    } else {
        auto result = function(arguments...);
        returned();
        return result;
    }
}

// The same for a call that makes something. What it made after being told to stop is freed.
template <class Make, class Free>
void construct_in_plugin(const Make& make, const Free& free) {
    call_plugin([&] {
        make();
        if (plugin_call.state == PluginCall::State::told_to_stop) [[unlikely]]
            free();
    });
}

// Calls a plugin's function that frees something, if it has one. These cannot fail.
template <class Function, class... Arguments>
void release(Function function, Arguments... arguments) noexcept {
    if (function == nullptr) return;
    const StopScope never_stopped(nullptr);
    ++plugin_call.depth;
    function(arguments...);
    --plugin_call.depth;
}

// Runs the host's side of a callback. Once one has failed, the rest of that call's are skipped.
template <class Body>
auto called_back(const Body& body) noexcept {
    try {
        if (call_is_sound()) return body();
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
