// The lines of a graph file as fields, with a look ahead for telling its layout.
#pragma once

#include <bt/reader.hpp>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clique {

using Fields = std::vector<std::string_view>;

inline bool is_letter(std::string_view field, char letter) {
    return field.size() == 1 && (field[0] | 32) == letter;
}

// Of any size or precision; nothing for a word.
std::optional<double> real_number(std::string_view field);

// How many of the last fields are 0 or 1.
std::size_t bits_at_end(std::span<const std::string_view> fields);

// The first lines of the data.
struct Sample {
    std::vector<Fields> lines;           // none is blank
    std::vector<std::size_t> positions;  // of each, from 0, if blank lines count
    bool is_whole = false;               // the file ends after them
};

class Lines {
public:
    explicit Lines(bt::Reader& reader) : reader_(reader) {}

    // Goes to the next line that is not a comment. False at the end, which has no fields.
    bool next_or_blank();
    bool next();

    // From the current line on. It stays valid while this object does. Call it once at most.
    Sample sample();

    // Whether the very next line starts with one of these. Not after `sample`.
    bool next_starts_with(std::string_view letters);

    const Fields& fields() const { return fields_; }
    std::uint64_t number() const { return number_; }
    const std::string& banner() const { return banner_; }  // Matrix Market's, in lower case
    bt::Reader& reader() const { return reader_; }

    std::int64_t integer(std::string_view field, const char* what, std::int64_t least,
                         std::int64_t most) const;
    [[noreturn]] void fail(const std::string& cause) const { bt::Reader::fail_at(number_, cause); }
    void warn(const std::string& message) const { bt::Reader::warn_at(number_, message); }

    // "expected ..., but this line is '...'"
    [[noreturn]] void refuse(const std::string& expected, const std::string& advice = "") const;

private:
    struct Held {
        std::string text;
        std::uint64_t number;
    };

    // False for a comment.
    bool split(std::string_view line);

    bt::Reader& reader_;
    std::string_view text_;
    Fields fields_;
    std::uint64_t number_ = 0;
    std::string copy_;  // of the current line, once the reader has gone past it
    std::string banner_;
    std::deque<Held> held_;  // the sample's lines
    std::size_t next_held_ = 0;
    bool names_rows_ = false;
};

}  // namespace clique
