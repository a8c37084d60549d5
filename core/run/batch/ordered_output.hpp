// Puts the text of instances that are solved side by side back in their order. The earliest
// unfinished instance writes straight through; the others are held, up to a fixed amount.
#pragma once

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
    void write(const Piece& piece);

    // Nothing after this instance will be written.
    void end_after(std::uint64_t instance);
    std::uint64_t first_unfinished();

    void flush();
    // False, doing nothing, while someone is writing.
    bool try_flush();

private:
    struct Held {
        std::string listed;
        std::optional<std::string> result;
    };

    void advance();

    Sink& sink_;
    std::mutex mutex_;
    std::condition_variable advanced_;
    std::uint64_t head_;
    std::uint64_t last_ = UINT64_MAX;
    std::map<std::uint64_t, Held> held_;
    std::size_t held_bytes_ = 0;
};

}  // namespace bt::run
