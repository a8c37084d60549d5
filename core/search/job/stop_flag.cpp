#include "search/job/stop_flag.hpp"

#include <bt/errors.hpp>
#include <cstdint>
#include <new>

namespace bt::search {

std::exception_ptr StopFlag::failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
}

void StopFlag::set(Stop reason) {
    Stop none = Stop::none;
    reason_.compare_exchange_strong(none, reason);
    __atomic_fetch_or(&shared_.attention, BT_ATTENTION_STOP, __ATOMIC_RELAXED);
}

void StopFlag::override(Stop reason) {
    reason_ = reason;
    set(reason);
}

void StopFlag::fail() {
    try {
        throw;
    } catch (const CallStopped&) {
        return;  // it is thrown only once the flag is set
    } catch (const std::bad_alloc&) {
        set(Stop::memory);
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (!failure_) failure_ = std::current_exception();
        set(Stop::failure);
    }
}

void StopFlag::ask_for_pause() {
    __atomic_fetch_or(&shared_.attention, BT_ATTENTION_PAUSE, __ATOMIC_RELAXED);
}

void StopFlag::end_pause() {
    if (gains::attention_of(shared_) == 0) return;
    __atomic_fetch_and(&shared_.attention, ~std::uint32_t{BT_ATTENTION_PAUSE}, __ATOMIC_RELAXED);
}

}  // namespace bt::search
