#include "python/native/search/lingering_thread.hpp"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <memory>
#include <thread>

namespace bt::python {
namespace {

using Errand = std::function<void()>;
using Mailbox = std::atomic<Errand*>;

constexpr std::chrono::microseconds time_to_linger{300};

// Of the one thread that is waiting. Whoever takes it from here must fill it.
std::atomic<Mailbox*> open_mailbox = nullptr;

Errand* wait_for_errand() {
    Mailbox mailbox = nullptr;
    if (Mailbox* none = nullptr; !open_mailbox.compare_exchange_strong(none, &mailbox))
        return nullptr;
    const auto until = std::chrono::steady_clock::now() + time_to_linger;
    while (mailbox == nullptr) {
        if (Mailbox* own = &mailbox; std::chrono::steady_clock::now() >= until &&
                                     open_mailbox.compare_exchange_strong(own, nullptr))
            return nullptr;
        std::this_thread::yield();
    }
    return mailbox;
}

}  // namespace

void run_on_lingering_thread(std::function<void()> task) {
    // A forked process has none of the other threads.
    [[maybe_unused]] static const int registered =
        pthread_atfork(nullptr, nullptr, [] { open_mailbox = nullptr; });
    auto errand = std::make_unique<Errand>(std::move(task));
    if (Mailbox* mailbox = open_mailbox.exchange(nullptr)) {
        *mailbox = errand.release();
        return;
    }
    std::thread([errand = std::move(errand)]() mutable {
        for (; errand != nullptr; errand.reset(wait_for_errand())) (*errand)();
    }).detach();
}

}  // namespace bt::python
