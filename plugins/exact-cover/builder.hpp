// Makes a matrix of the names in a file, whatever its layout.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "matrix.hpp"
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

class Builder {
public:
    explicit Builder(const std::vector<Word>& item_line);

    void add_option(const Statement& option);
    const NameTable& atoms() const { return atoms_; }

    // `how` is for the log.
    Matrix finish(const std::string& how);

private:
    Use use_of(const Word& word);

    Matrix matrix_;
    NameTable atoms_;               // by "item" or "item:colour"
    std::vector<Index> last_user_;  // of each item
    std::uint64_t item_line_;
    std::size_t never_chosen_ = 0;
    std::uint64_t first_never_chosen_ = 0;  // its line
};

}  // namespace exact_cover
