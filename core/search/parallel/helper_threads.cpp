#include "search/parallel/helper_threads.hpp"

#include <new>
#include <utility>

#include "host/boundary.hpp"
#include "system/thread.hpp"

namespace bt::search {

bool HelperThreads::has_room() const {
    const system::Cores& cores = context_.resources.cores;
    return !refused_ && size() + 1 < cores.total() && cores.any_free();
}

bool HelperThreads::try_start(std::function<void()> task) {
    system::Cores& cores = context_.resources.cores;
    if (!has_room() || !cores.try_take()) return false;
    try {
        threads_.reserve(threads_.size() + 1);
        std::jthread thread = system::start_thread(
            [&stop = context_.stop, &cores, task = std::move(task),
             warn = host::WarningScope::current(), should_stop = host::StopScope::current()] {
                const host::WarningScope warnings(warn);
                const host::StopScope stops(should_stop);
                try {
                    task();
                } catch (...) {
                    stop.fail();
                }
                cores.give_back();
            });
        if (thread.joinable()) {
            threads_.push_back(std::move(thread));
            return true;
        }
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): as if there were no thread
    }
    cores.give_back();
    refused_ = true;
    context_.note("the system gives no more threads; going on with fewer");
    return false;
}

}  // namespace bt::search
