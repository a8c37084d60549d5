// The words of a DLX file, with comments left out and continued lines joined.
#pragma once

#include <bt/reader.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lines.hpp"
#include "name_table.hpp"

namespace exact_cover {

struct Word {
    std::string text;
    std::uint64_t line;
};

// The item line or an option, which may go on over several lines.
struct Statement {
    std::vector<Word> words;
    std::string as_written;
    std::uint64_t line = 0;  // its first
};

class StatementReader {
public:
    explicit StatementReader(Lines& lines) : lines_(lines) {}

    // False at the end. `known` holds the items, or nothing while the item line is read.
    bool read(Statement& statement, const NameTable& known);

private:
    std::string without_comment(std::string_view line);
    bool goes_on(std::string_view content, const NameTable& known);

    Lines& lines_;
    std::size_t bytes_since_asking_ = 0;  // whether to stop
};

}  // namespace exact_cover
