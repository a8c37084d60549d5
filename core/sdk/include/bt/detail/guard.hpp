// Keeps exceptions on the plugin's side of the boundary.
#pragma once

#include <bt/abi.h>

#include <cstdint>
#include <exception>
#include <new>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace bt {

// Throw this for a fault in the user's input or parameters, as opposed to one in the plugin.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& cause, std::uint64_t line = 0)
        : std::runtime_error(cause), line_(line) {}
    std::uint64_t line() const { return line_; }

private:
    std::uint64_t line_;
};

namespace detail {

template <class Problem>
struct Instances;

[[gnu::visibility("hidden")]] inline const bt_host* host = nullptr;

[[gnu::cold, gnu::noinline]] inline void report_exception() noexcept {
    try {
        throw;
    } catch (const InputError& error) {
        host->fail(BT_FAILURE_INPUT, error.line(), error.what());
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

}  // namespace detail
}  // namespace bt
