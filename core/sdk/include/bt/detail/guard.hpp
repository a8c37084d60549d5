// Keeps exceptions on the plugin's side of the boundary.
#pragma once

#include <bt/abi.h>

#include <bt/errors.hpp>
#include <exception>
#include <new>
#include <type_traits>

namespace bt::detail {

template <class Problem>
struct Instances;

[[gnu::visibility("hidden")]] inline const bt_host* host = nullptr;

// A plugin may be loaded again while other threads run it, so this writes only a change.
[[gnu::visibility("hidden")]] inline void use_host(const bt_host* services) {
    if (host != services) host = services;
}

[[gnu::cold, gnu::noinline]] inline void report_exception() noexcept {
    try {
        throw;
    } catch (const InputError& error) {
        host->fail(BT_FAILURE_INPUT, error.line(), error.what());
    } catch (const CallStopped& error) {
        host->fail(BT_FAILURE_STOPPED, 0, error.what());
    } catch (const std::bad_alloc&) {
        host->fail(BT_FAILURE_MEMORY, 0, "out of memory");
    } catch (const std::exception& error) {
        host->fail(BT_FAILURE_PLUGIN, 0, error.what());
    } catch (const char* message) {
        host->fail(BT_FAILURE_PLUGIN, 0, message);
    } catch (...) {
        host->fail(BT_FAILURE_PLUGIN, 0, "an exception that is not a std::exception");
    }
}

template <class Body>
auto guarded(const Body& body) noexcept {
    try {
        return body();
    } catch (...) {
        report_exception();
        return std::invoke_result_t<Body>();
    }
}

}  // namespace bt::detail
