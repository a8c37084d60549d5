// Puts the text of instances that are solved side by side back in their order. The earliest
// unfinished instance writes straight through; the others are held, up to a fixed amount.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace bt::run {

// One thread at a time calls a sink. It may throw.
class Sink {
public:
    virtual ~Sink() = default;
    virtual void write(std::string_view text) = 0;
    // The last text of an instance.
    virtual void write_result(std::uint64_t /*instance*/, std::string_view text) { write(text); }
    virtual void flush() = 0;
    // A solution has just been written, with no later instance under way.
    virtual void after_solution() = 0;
};

// What a checkpoint needs of the output.
class ResumableSink : public Sink {
public:
    // Before any write: a file keeps this much of what it holds.
    virtual void go_on_from(std::uint64_t bytes) = 0;
    // False when some of what was written has been lost. The next flush throws for that.
    virtual bool flush_for_save() = 0;
    // Waits for the disk. Another thread may be writing meanwhile.
    virtual void sync() = 0;
};

class OrderedOutput {
public:
    OrderedOutput(Sink& sink, std::uint64_t first_instance) : sink_(sink), head_(first_instance) {}

    struct Piece {
        std::uint64_t instance;  // from 1
        std::string_view text;
        bool is_solution;
        bool is_last;
    };

    void write(const Piece& piece) {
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

    // Nothing after this instance will be written.
    void end_after(std::uint64_t instance) {
        const std::scoped_lock lock(mutex_);
        last_ = std::min(last_, instance);
        advanced_.notify_all();
    }

    std::uint64_t first_unfinished() {
        const std::scoped_lock lock(mutex_);
        return head_;
    }

    void flush() {
        const std::scoped_lock lock(mutex_);
        sink_.flush();
    }

    // False, doing nothing, while someone is writing.
    bool try_flush() {
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (lock) sink_.flush();
        return lock.owns_lock();
    }

private:
    struct Held {
        std::string listed;
        std::optional<std::string> result;
    };

    void advance() {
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

    Sink& sink_;
    std::mutex mutex_;
    std::condition_variable advanced_;
    std::uint64_t head_;
    std::uint64_t last_ = UINT64_MAX;
    std::map<std::uint64_t, Held> held_;
    std::size_t held_bytes_ = 0;
};

}  // namespace bt::run
