#include "search/crew.hpp"

#include <exception>
#include <utility>

#include "host/signal_stack.hpp"

namespace bt::search {

bool Crew::recruit(std::function<void()> task) {
    Cores& cores = job_.resources().cores;
    if (refused_ || !cores.try_take()) return false;
    try {
        threads_.emplace_back([&job = job_, &cores, task = std::move(task)] {
            try {
                const host::SignalStack stack;
                task();
            } catch (...) {
                job.fail();
            }
            cores.give_back();
        });
    } catch (const std::exception&) {
        cores.give_back();
        refused_ = true;
        job_.note("the system gives no more threads; going on with fewer");
    }
    return !refused_;
}

}  // namespace bt::search
