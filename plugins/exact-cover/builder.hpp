// Makes a matrix of the names in a file, whatever its layout.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "matrix.hpp"
#include "tables/name_table.hpp"
#include "tables/table.hpp"

namespace exact_cover {

class Builder {
public:
    // A lone '|' stands before the secondary items.
    Builder(const tables::Cells& items, std::uint64_t line);

    void add_option(const tables::Cells& words, std::string_view as_written, std::uint64_t line);
    bool knows(std::string_view word) const { return uses_.find(word).has_value(); }

    // `how` is for the log.
    Matrix finish(const std::string& how);

private:
    Use add_atom(std::string_view word, Index item);
    Use add_colour(std::string_view word);
    [[noreturn]] void fail(const std::string& cause) const { bt::Reader::fail_at(line_, cause); }

    Matrix matrix_;
    tables::NameTable<Use> uses_;   // by "item" or "item:colour"
    std::vector<Index> last_user_;  // of each item
    std::uint64_t item_line_, line_;
    std::size_t never_chosen_ = 0;
    std::uint64_t first_never_chosen_ = 0;  // its line
};

}  // namespace exact_cover
