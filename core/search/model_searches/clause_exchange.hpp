// Passes what each thread has learnt to the others. Any thread may call it.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace bt::search {

class ClauseExchange {
public:
    using Message = std::shared_ptr<const std::string>;

    // The number of a new thread.
    std::size_t join() {
        const std::scoped_lock lock(mutex_);
        inboxes_.emplace_back();
        return inboxes_.size() - 1;
    }

    bool has_several() const {
        const std::scoped_lock lock(mutex_);
        return inboxes_.size() > 1;
    }

    // Gives its own bytes to the others, and takes theirs.
    std::vector<Message> trade(std::size_t thread, std::string bytes) {
        constexpr std::size_t most_waiting = 1000;  // for a thread that has gone elsewhere
        const Message message = std::make_shared<const std::string>(std::move(bytes));
        const std::scoped_lock lock(mutex_);
        for (std::size_t other = 0; other < inboxes_.size() && !message->empty(); ++other) {
            if (other != thread && inboxes_[other].size() < most_waiting)
                inboxes_[other].push_back(message);
        }
        return std::exchange(inboxes_[thread], {});
    }

private:
    mutable std::mutex mutex_;
    std::vector<std::vector<Message>> inboxes_;
};

}  // namespace bt::search
