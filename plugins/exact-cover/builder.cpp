#include "builder.hpp"

#include <bt/reader.hpp>
#include <bt/stop.hpp>
#include <utility>

namespace exact_cover {
namespace {

// Knuth writes 2|a and 1:3|a; another dialect has a[1:3].
bool has_multiplicity(std::string_view name) {
    const std::size_t after = name.find_first_not_of("0123456789:");
    return (after != 0 && after < name.size() - 1 && name[after] == '|') ||
           (name.ends_with(']') && name.find(':', name.find('[')) != std::string_view::npos);
}

}  // namespace

Builder::Builder(const tables::Cells& items, std::uint64_t line) : item_line_(line), line_(line) {
    bool secondary = false;
    for (const std::string_view name : items) {
        throw_if_stopped_at(matrix_.items());
        if (name == "|") {
            if (std::exchange(secondary, true)) fail("the item line has a second '|'");
            continue;
        }
        if (has_multiplicity(name))
            fail(bt::quote(name) +
                 " says how often an item is covered, but exact-cover has no multiplicities; the "
                 "constraint library can say this with a sum: see docs/constraints.md");
        if (name.find_first_of(":|") != std::string_view::npos)
            fail("item " + bt::quote(name) +
                 " has ':' or '|' in its name; a lone '|' goes before the secondary items");
        if (knows(name)) fail("item " + bt::quote(name) + " is named twice");
        if (matrix_.items() == most_items) fail("there are more than 1,000,000 items");
        add_atom(name, matrix_.items());
        matrix_.names.emplace_back(name);
        if (!secondary) ++matrix_.primaries;
    }
    if (matrix_.primaries == 0) fail("there is no primary item");
    last_user_.assign(matrix_.items(), UINT32_MAX);
}

void Builder::add_option(const tables::Cells& words, std::string_view as_written,
                         std::uint64_t line) {
    line_ = line;
    if (matrix_.options() == most_options) fail("there are more than 5,000,000 options");
    bool has_primary = false;
    for (const std::string_view word : words) {
        const std::optional<Use> known = uses_.find(word);
        const Use use = known ? *known : add_colour(word);
        if (std::exchange(last_user_[use.item], matrix_.options()) == matrix_.options())
            fail("item " + bt::quote(matrix_.names[use.item]) + " is in this option twice");
        if (matrix_.uses.size() == most_uses)
            fail("the options name more than 20,000,000 items in all");
        // Moving a larger vector would hold up a stop. Room that stays unused costs no memory.
        if (matrix_.uses.size() == 1 << 21) matrix_.uses.reserve(most_uses);
        matrix_.uses.push_back(use);
        if (matrix_.uses.size() % 16384 == 0) bt::throw_if_stopped();
        has_primary |= use.item < matrix_.primaries;
    }
    if (!has_primary) {
        matrix_.uses.resize(matrix_.starts.back());  // it keeps its number
        if (never_chosen_++ == 0) first_never_chosen_ = line;
    }
    matrix_.starts.push_back(static_cast<Index>(matrix_.uses.size()));
    matrix_.texts.insert(matrix_.texts.end(), as_written.begin(), as_written.end());
    matrix_.text_starts.push_back(std::ssize(matrix_.texts));
}

Matrix Builder::finish(const std::string& how) {
    if (never_chosen_ != 0)
        bt::Reader::warn_at(
            first_never_chosen_,
            "an option with no primary item is never chosen" +
                (never_chosen_ == 1 ? "" : "; there are " + std::to_string(never_chosen_)));
    bt::Reader::note("read " + how + ": primary items " + std::to_string(matrix_.primaries) +
                     ", secondary " + std::to_string(matrix_.items() - matrix_.primaries) +
                     ", options " + std::to_string(matrix_.options()));
    return std::move(matrix_);
}

Use Builder::add_atom(std::string_view word, Index item) {
    const Use use{item, static_cast<Index>(matrix_.item_of_atom.size())};
    matrix_.item_of_atom.push_back(item);
    uses_.add(word, use);
    return use;
}

Use Builder::add_colour(std::string_view word) {
    const std::string_view name = bt::before(word, ":");
    const std::optional<Use> plain = uses_.find(name);
    if (!plain)
        fail("unknown item " + bt::quote(name) + "; line " + std::to_string(item_line_) +
             " names the items, with blanks between them");
    if (plain->item < matrix_.primaries)
        fail("primary item " + bt::quote(name) + " has a colour; only the items after '|' may");
    if (word.size() == name.size() + 1) fail("no colour follows " + bt::quote(word));
    return add_atom(word, plain->item);
}

}  // namespace exact_cover
