#pragma once

#include <atomic>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "cli/output/files/output_lock.hpp"
#include "run/batch/ordered_output.hpp"

namespace bt::cli {

// Whoever read standard output has gone, as `head` does.
struct ReaderGone {};

// Standard output, or a file that is first touched when there is something to write. No other run
// may use the file meanwhile. Results that cannot be written go to the log.
class Output : public run::ResumableSink {
public:
    explicit Output(std::optional<std::filesystem::path> file = std::nullopt);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output() override;

    // Enter is read from the terminal when standard input holds the instances.
    void pause_after_solutions(bool input_is_standard);

    void write(std::string_view text) override;
    void write_result(std::uint64_t instance, std::string_view text) override;
    // Text that is not worth replacing the file for. It waits for the first that is.
    void write_beside_results(std::string_view text);
    void flush() override;
    void after_solution() override;
    void go_on_from(std::uint64_t bytes) override { kept_ = bytes; }
    bool flush_for_save() override;
    void sync() override;

    // Flushes, and reports what only closing a file can.
    void close();
    bool would_replace_file() const { return file_ && !written_; }
    bool has_failed() const { return failed_; }

private:
    [[noreturn]] void fail(int error);
    void open_file();

    std::optional<std::filesystem::path> file_;
    std::optional<OutputLock> lock_;
    std::string buffer_;
    std::string waiting_;
    std::string buffered_results_;
    std::string last_results_;  // a network file system may report their loss only at `close`
    std::uint64_t kept_ = 0;    // of what the file held
    std::exception_ptr unreported_;
    std::atomic<int> descriptor_ = -1;
    int keyboard_ = -1;
    bool written_ = false;
    bool failed_ = false;
    bool reader_is_gone_ = false;
};

// For the commands that print one thing.
void print(std::string_view text, std::optional<std::filesystem::path> file = std::nullopt);

}  // namespace bt::cli
