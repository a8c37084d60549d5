#pragma once

#include <array>
#include <csignal>
#include <memory>
#include <new>

namespace bt::system {

// Room for a crash handler to run in, on a thread whose own stack a plugin has overflowed.
class SignalStack {
public:
    SignalStack() : memory_(new(std::nothrow) Memory) {
        if (!memory_) return;
        const stack_t ours{.ss_sp = memory_->data(), .ss_flags = 0, .ss_size = memory_->size()};
        sigaltstack(&ours, &previous_);
    }
    SignalStack(const SignalStack&) = delete;
    SignalStack& operator=(const SignalStack&) = delete;
    ~SignalStack() {
        if (memory_) sigaltstack(&previous_, nullptr);
    }

private:
    using Memory = std::array<char, 65536>;

    std::unique_ptr<Memory> memory_;
    stack_t previous_{};
};

}  // namespace bt::system
