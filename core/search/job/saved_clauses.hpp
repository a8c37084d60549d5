// What a model's own search has learnt that a later run can use, in the plugin's own bytes. It
// rests on the solutions that were offered before it was stored. Any thread may call this.
#pragma once

#include <mutex>
#include <string>
#include <utility>

namespace bt::search {

class SavedClauses {
public:
    void store(std::string bytes) {
        const std::scoped_lock lock(mutex_);
        bytes_ = std::move(bytes);
    }

    std::string load() const {
        const std::scoped_lock lock(mutex_);
        return bytes_;
    }

private:
    mutable std::mutex mutex_;
    std::string bytes_;
};

}  // namespace bt::search
