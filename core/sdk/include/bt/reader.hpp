// A plugin's input, read as it arrives, in UTF-8. The line ending and a missing last newline make
// no difference.
#pragma once

#include <bt/abi.h>

#include <algorithm>
#include <array>
#include <bt/decimal.hpp>
#include <bt/detail/guard.hpp>
#include <bt/errors.hpp>
#include <bt/fields.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bt {

class Reader {
public:
    static constexpr std::size_t longest_line = std::size_t{16} << 20;

    explicit Reader(const bt_source* source) : source_(source) {}

    // The next line without its ending, valid until the next read; nothing at the end.
    std::optional<std::string_view> next_line() {
        skip_line_feed();
        std::size_t length = 0;
        while (true) {
            const std::string_view rest = unread();
            while (length < rest.size() && rest[length] != '\n' && rest[length] != '\r') ++length;
            if (length > longest_line) fail_at(line_ + 1, "the line is longer than 16 MiB");
            if (length < rest.size() || !fill()) break;
        }
        const std::string_view rest = unread();
        if (rest.empty()) return std::nullopt;
        line_start_ = start_;
        after_return_ = length < rest.size() && rest[length] == '\r';
        start_ += std::min(length + 1, rest.size());
        ++line_;
        const std::string_view line = rest.substr(0, length);
        if (source_->check_text != nullptr)
            source_->check_text(source_->context, line_, line.data(), line.size());
        return line;
    }

    // The next line that has a field before `comment`, without the comment.
    std::optional<std::string_view> next_content(std::string_view comment = "#") {
        while (const auto line = next_line()) {
            const std::string_view content = before(*line, comment);
            if (std::string_view rest = content; !take_field(rest).empty()) return content;
        }
        return std::nullopt;
    }

    // Makes the line that was just read the next one again.
    void put_back() {
        start_ = line_start_;
        after_return_ = false;
        --line_;
    }

    // The next bytes, for binary formats; fewer than asked for at the end.
    std::string_view next_bytes(std::size_t count) {
        skip_line_feed();
        while (unread().size() < count && fill()) {
        }
        const std::string_view bytes = unread().substr(0, count);
        start_ += bytes.size();
        return bytes;
    }

    std::uint64_t line_number() const { return line_; }
    std::uint64_t instances_read() const { return instances_; }

    // These name the file and the line for the user. A failure ends the run with exit status 2.
    [[noreturn]] void fail(const std::string& cause) const { fail_at(line_, cause); }
    [[noreturn]] static void fail_at(std::uint64_t line, const std::string& cause) {
        throw InputError(cause, line);
    }
    void warn(const std::string& message) const { warn_at(line_, message); }
    static void warn_at(std::uint64_t line, const std::string& message) {
        detail::host->warn(line, message.c_str());
    }

    // For the log, such as how the columns were read. The same words are logged once in a run.
    static void note(const std::string& message) { detail::host->note(message.c_str()); }

    // A field as a number. `what` names it in the error: "the capacity".
    std::int64_t integer(std::string_view field, std::string_view what, std::int64_t minimum,
                         std::int64_t maximum) const {
        const std::optional<std::int64_t> number = parse_integer(field);
        if (number && *number >= minimum && *number <= maximum) return *number;
        fail(std::string(what) + " is " + (field.empty() ? "missing" : quote(field)) +
             "; expected a whole number from " + std::to_string(minimum) + " to " +
             std::to_string(maximum));
    }

    Decimal decimal(std::string_view field, std::string_view what) const {
        if (const std::optional<Decimal> number = parse_decimal(field)) return *number;
        fail(std::string(what) + " is " + (field.empty() ? "missing" : quote(field)) +
             "; expected a number of up to 18 digits, such as 12 or 0.5");
    }

private:
    template <class>
    friend struct detail::Instances;

    std::string_view unread() const { return std::string_view(text_).substr(start_); }

    // The second half of a CRLF is skipped only when more is wanted, so a pipe is never waited on.
    void skip_line_feed() {
        if (after_return_ && (!unread().empty() || fill()) && unread().front() == '\n') ++start_;
        after_return_ = false;
    }

    bool fill() {
        text_.erase(0, start_);
        start_ = 0;
        if (ended_) return false;
        std::array<char, 16384> chunk;
        const auto read = source_->read_text != nullptr ? source_->read_text : source_->read;
        const std::ptrdiff_t size = read(source_->context, chunk.data(), chunk.size());
        if (size < 0) fail("the input cannot be read");
        text_.append(chunk.data(), static_cast<std::size_t>(size));
        ended_ = size == 0;
        return !ended_;
    }

    const bt_source* source_;
    std::string text_;
    std::size_t start_ = 0;
    std::size_t line_start_ = 0;
    std::uint64_t line_ = 0;
    std::uint64_t instances_ = 0;
    bool after_return_ = false;
    bool ended_ = false;
};

// Lines of words above the data, such as a title or the names of columns.
class Titles {
public:
    // `expected` is the error if no data follows: "expected the number of nodes".
    Titles(const Reader& reader, const char* expected) : reader_(reader), expected_(expected) {}

    // The line just read is one. After ten, the file is taken to be of another kind.
    void skip() {
        if (count_++ == 0) first_line_ = reader_.line_number();
        if (count_ > 10) refuse();
    }
    // Tells the user, unless the format itself has this many.
    void data_follows(int usual = 0) const {
        if (count_ > usual) Reader::warn_at(first_line_, "skipped as a title");
    }
    void input_ends() const {
        if (count_ != 0) refuse();
    }
    [[noreturn]] void refuse() const {
        Reader::fail_at(count_ == 0 ? reader_.line_number() : first_line_, expected_);
    }

private:
    const Reader& reader_;
    const char* expected_;
    std::uint64_t first_line_ = 0;
    int count_ = 0;
};

}  // namespace bt
