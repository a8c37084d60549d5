#include "run/batch/ordered_output.hpp"

#include <algorithm>

namespace bt::run {

void OrderedOutput::write(const Piece& piece) {
    constexpr std::size_t most_bytes = std::size_t{4} << 20;
    constexpr std::size_t most_instances = 1 << 14;
    std::unique_lock lock(mutex_);
    advanced_.wait(lock, [&] {
        return piece.instance <= head_ || piece.instance > last_ ||
               (held_bytes_ < most_bytes && held_.size() < most_instances);
    });
    if (piece.instance > last_ || piece.instance < head_) return;
    if (piece.instance != head_) {
        Held& held = held_[piece.instance];
        (piece.is_last ? held.result.emplace() : held.listed) += piece.text;
        held_bytes_ += piece.text.size();
        return;
    }
    piece.is_last ? sink_.write_result(head_, piece.text) : sink_.write(piece.text);
    if (piece.is_solution) sink_.after_solution();
    if (piece.is_last) advance();
}

void OrderedOutput::advance() {
    while (++head_ <= last_) {
        const auto next = held_.extract(head_);
        if (next.empty()) break;
        const auto& [listed, result] = next.mapped();
        held_bytes_ -= listed.size() + (result ? result->size() : 0);
        sink_.write(listed);
        if (!result) break;
        sink_.write_result(head_, *result);
    }
    advanced_.notify_all();
}

void OrderedOutput::end_after(std::uint64_t instance) {
    const std::scoped_lock lock(mutex_);
    last_ = std::min(last_, instance);
    advanced_.notify_all();
}

std::uint64_t OrderedOutput::first_unfinished() {
    const std::scoped_lock lock(mutex_);
    return head_;
}

void OrderedOutput::flush() {
    const std::scoped_lock lock(mutex_);
    sink_.flush();
}

bool OrderedOutput::try_flush() {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (lock) sink_.flush();
    return lock.owns_lock();
}

}  // namespace bt::run
