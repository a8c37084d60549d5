#include "host/boundary.hpp"

#include <exception>
#include <new>
#include <utility>

#include "host/cpu.hpp"
#include "host/failure.hpp"

namespace bt::host {
namespace {

thread_local std::exception_ptr held;
std::function<void(std::uint64_t, std::string_view)> warning_handler;

void fail(std::uint32_t failure, std::uint64_t line, const char* message) {
    called_back([&] {
        const char* text = message == nullptr ? "no reason given" : message;
        if (failure == BT_FAILURE_MEMORY) throw std::bad_alloc();
        if (failure == BT_FAILURE_INPUT) throw InputFailure(text, line);
        throw PluginFailure(text);
    });
}

void warn(std::uint64_t line, const char* message) {
    called_back([&] {
        if (warning_handler && message != nullptr) warning_handler(line, message);
    });
}

std::uint32_t cpu() {
    return called_back([] { return static_cast<std::uint32_t>(allowed_cpu()); });
}

}  // namespace

const bt_host& services() {
    static constexpr bt_host host{sizeof(bt_host), fail, warn, cpu};
    return host;
}

void on_warning(std::function<void(std::uint64_t, std::string_view)> handler) {
    warning_handler = std::move(handler);
}

void hold_current_exception() noexcept {
    held = std::current_exception();
    crossing.failed = true;
}

void throw_held_exception() {
    crossing.failed = false;
    std::rethrow_exception(std::exchange(held, nullptr));
}

}  // namespace bt::host
