#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace bt::cp {

// Objects that are dear to make, each lent to one thread at a time.
template <class Item>
class Pool {
public:
    class Loan {
    public:
        Loan(Pool& pool, std::unique_ptr<Item> item) : pool_(pool), item_(std::move(item)) {}
        Loan(const Loan&) = delete;
        Loan& operator=(const Loan&) = delete;
        ~Loan() {
            const std::scoped_lock lock(pool_.mutex_);
            pool_.free_.push_back(std::move(item_));
        }

        Item& operator*() const { return *item_; }
        Item* operator->() const { return item_.get(); }

    private:
        Pool& pool_;
        std::unique_ptr<Item> item_;
    };

    // The arguments are for a new one, if none is free.
    template <class... Arguments>
    Loan borrow(const Arguments&... arguments) {
        std::unique_lock lock(mutex_);
        if (free_.empty()) {
            free_.reserve(++made_);  // so that a return cannot fail
            lock.unlock();
            return {*this, std::make_unique<Item>(arguments...)};
        }
        std::unique_ptr<Item> item = std::move(free_.back());
        free_.pop_back();
        return {*this, std::move(item)};
    }

private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<Item>> free_;
    std::size_t made_ = 0;
};

}  // namespace bt::cp
