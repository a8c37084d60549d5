#include "host/boundary.hpp"

#include <bt/errors.hpp>
#include <exception>
#include <new>

#include "host/cpu.hpp"
#include "host/failure.hpp"

namespace bt::host {
namespace {

thread_local std::exception_ptr held;

template <bool KeepsException>
void fail_for_plugin(std::uint32_t failure, std::uint64_t line, const char* message) {
    called_back([&] {
        const char* text = message == nullptr ? "no reason given" : message;
        if (failure == BT_FAILURE_STOPPED) {
            const StopQuery* query = StopScope::current();
            if (query != nullptr && (*query)()) throw CallStopped();
            text = "it gave up as if the run had been stopped";
        }
        if (KeepsException) throw PluginFailure(text).caused_by(std::current_exception());
        if (failure == BT_FAILURE_MEMORY) throw std::bad_alloc();
        if (failure == BT_FAILURE_INPUT) throw InputFailure(text, line);
        throw PluginFailure(text);
    });
    plugin_call.state = PluginCall::State::failed;
}

void warn_for_plugin(std::uint64_t line, const char* message) {
    if (message != nullptr) called_back([&] { warn(line, message); });
}

void note_for_plugin(const char* message) {
    const WarningHandler* handler = WarningScope::current();
    if (message != nullptr && handler != nullptr)
        called_back([&] { (*handler)(Severity::note, 0, message); });
}

std::uint32_t cpu_for_plugin() {
    const auto level = [] { return static_cast<std::uint32_t>(allowed_cpu()); };
    if (plugin_call.depth != 0) return called_back(level);
    // A model object is being made, outside any search. The search will report a bad BT_CPU.
    try {
        return level();
    } catch (const UserFailure&) {
        return BT_CPU_BASELINE;
    }
}

bool should_plugin_stop() {
    const StopQuery* query = StopScope::current();
    if (query == nullptr || plugin_call.depth == 0) return false;
    plugin_call.asks_to_stop = true;
    if (called_back(*query)) {
        held = std::make_exception_ptr(CallStopped());
        plugin_call.state = PluginCall::State::told_to_stop;
    }
    return !call_is_sound();
}

template <bool KeepsException>
constexpr bt_host host_services{sizeof(bt_host),    fail_for_plugin<KeepsException>,
                                warn_for_plugin,    cpu_for_plugin,
                                should_plugin_stop, note_for_plugin};

}  // namespace

const bt_host& services() { return host_services<false>; }
const bt_host& services_keeping_exceptions() { return host_services<true>; }

void warn(std::uint64_t line, std::string_view message) {
    if (const WarningHandler* handler = WarningScope::current())
        (*handler)(Severity::warning, line, message);
}

void hold_current_exception() noexcept {
    held = std::current_exception();
    plugin_call.state = PluginCall::State::failed;
}

void throw_held_exception() {
    plugin_call.state = PluginCall::State::sound;
    std::rethrow_exception(std::exchange(held, nullptr));
}

}  // namespace bt::host
