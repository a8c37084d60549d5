// What a plugin throws to end a call early for a reason that is not its own fault.
#pragma once

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>

namespace bt {

// A fault in the user's input or parameters, as opposed to one in the plugin.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& cause, std::uint64_t line = 0)
        : std::runtime_error(cause), line_(line) {}
    std::uint64_t line() const { return line_; }

private:
    std::uint64_t line_;
};

// The call was given up because the run has ended. `bt::throw_if_stopped` throws it.
class CallStopped : public std::exception {
public:
    const char* what() const noexcept override { return "the run was stopped"; }
};

}  // namespace bt
