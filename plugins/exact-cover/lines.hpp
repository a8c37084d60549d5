#pragma once

#include <bt/reader.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace exact_cover {

// The input's lines, of which the first few can be looked at before they are read.
class Lines {
public:
    struct Held {
        std::string text;
        std::uint64_t number;
    };

    explicit Lines(bt::Reader& reader) : reader_(reader) {
        constexpr std::size_t most_lines = 24;
        constexpr std::size_t most_bytes = 1 << 20;
        for (std::size_t bytes = 0; held_.size() < (bytes < most_bytes ? most_lines : 2);) {
            const auto line = reader.next_line();
            if (!line) break;
            std::string_view rest = bt::before(*line, "//");
            const std::string_view word = bt::take_field(rest, "");
            if (word.empty() || (word.starts_with('|') && (held_.empty() || !is_continued())))
                continue;
            held_.push_back({std::string(*line), reader.line_number()});
            bytes += line->size();
        }
    }

    // Without those that are blank or comments.
    const std::vector<Held>& first() const { return held_; }

    std::optional<std::string_view> next_line() {
        if (next_ < held_.size()) {
            number_ = held_[next_].number;
            return held_[next_++].text;
        }
        const auto line = reader_.next_line();
        number_ = reader_.line_number();
        return line;
    }

    std::uint64_t line_number() const { return number_; }
    [[noreturn]] void fail(const std::string& cause) const { bt::Reader::fail_at(number_, cause); }

private:
    // Below such a line, one that starts with '|' is no comment.
    bool is_continued() const { return held_.back().text.find('\\') != std::string::npos; }

    bt::Reader& reader_;
    std::vector<Held> held_;
    std::size_t next_ = 0;
    std::uint64_t number_ = 0;
};

}  // namespace exact_cover
