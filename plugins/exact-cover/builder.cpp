#include "builder.hpp"

#include <bt/reader.hpp>
#include <bt/stop.hpp>
#include <utility>

namespace exact_cover {
namespace {

[[noreturn]] void refuse(const Word& word, const std::string& cause) {
    bt::Reader::fail_at(word.line, cause);
}

// Knuth writes 2|a and 1:3|a; another dialect has a[1:3].
bool has_multiplicity(std::string_view name) {
    const std::size_t after = name.find_first_not_of("0123456789:");
    return (after != 0 && after < name.size() - 1 && name[after] == '|') ||
           (name.ends_with(']') && name.find(':', name.find('[')) != std::string_view::npos);
}

[[noreturn]] void refuse_multiplicity(std::string_view item, std::uint64_t line) {
    bt::Reader::fail_at(line, bt::quote(item) +
                                  " says how often an item is covered, but exact-cover has no "
                                  "multiplicities; the constraint library can say this with a sum: "
                                  "see docs/constraints.md");
}

}  // namespace

Builder::Builder(const std::vector<Word>& item_line) : item_line_(item_line.front().line) {
    bool secondary = false;
    for (const Word& word : item_line) {
        if (matrix_.items() % 16384 == 16383) bt::throw_if_stopped();
        if (word.text == "|") {
            if (std::exchange(secondary, true)) refuse(word, "the item line has a second '|'");
            continue;
        }
        if (has_multiplicity(word.text)) refuse_multiplicity(word.text, word.line);
        if (word.text.find_first_of(":|") != std::string::npos)
            refuse(word, "item " + bt::quote(word.text) +
                             " has ':' or '|' in its name; a lone '|' goes before the "
                             "secondary items");
        if (atoms_.find(word.text))
            refuse(word, "item " + bt::quote(word.text) + " is named twice");
        if (matrix_.items() == most_items) refuse(word, "there are more than 1,000,000 items");
        matrix_.item_of_atom.push_back(atoms_.add(word.text));
        matrix_.names.push_back(word.text);
        if (!secondary) ++matrix_.primaries;
    }
    if (matrix_.primaries == 0) refuse(item_line.front(), "there is no primary item");
    last_user_.assign(matrix_.items(), UINT32_MAX);
}

void Builder::add_option(const Statement& option) {
    if (matrix_.options() == most_options)
        bt::Reader::fail_at(option.line, "there are more than 5,000,000 options");
    for (const Word& word : option.words) atoms_.prefetch(word.text);
    bool has_primary = false;
    for (const Word& word : option.words) {
        const Use use = use_of(word);
        if (std::exchange(last_user_[use.item], matrix_.options()) == matrix_.options())
            refuse(word, "item " + bt::quote(matrix_.names[use.item]) + " is in this option twice");
        if (matrix_.uses.size() == most_uses)
            refuse(word, "the options name more than 20,000,000 items in all");
        // Moving a larger vector would hold up a stop. Room that stays unused costs no memory.
        if (matrix_.uses.size() == 1 << 21) matrix_.uses.reserve(most_uses);
        matrix_.uses.push_back(use);
        if (matrix_.uses.size() % 16384 == 0) bt::throw_if_stopped();
        has_primary |= use.item < matrix_.primaries;
    }
    if (!has_primary) {
        matrix_.uses.resize(matrix_.starts.back());  // it keeps its number
        if (never_chosen_++ == 0) first_never_chosen_ = option.line;
    }
    matrix_.starts.push_back(static_cast<Index>(matrix_.uses.size()));
    matrix_.texts.add(option.as_written);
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

Use Builder::use_of(const Word& word) {
    if (const std::optional<Index> atom = atoms_.find(word.text))
        return {*atom < matrix_.items() ? *atom : matrix_.item_of_atom[*atom], *atom};
    const std::string name(bt::before(word.text, ":"));
    const std::optional<Index> item = atoms_.find(name);
    for (std::size_t other = 0; !item && other < matrix_.names.size(); ++other) {
        const std::string& written = matrix_.names[other];
        if (written.size() > name.size() + 2 && written.starts_with(name) &&
            written[name.size()] == '[' &&
            written.find_first_not_of("0123456789", name.size() + 1) == written.size() - 1)
            refuse_multiplicity(written, item_line_);
    }
    if (!item)
        refuse(word, "unknown item " + bt::quote(name) + "; line " + std::to_string(item_line_) +
                         " names the items, with blanks between them");
    if (*item < matrix_.primaries)
        refuse(word,
               "primary item " + bt::quote(name) + " has a colour; only the items after '|' may");
    if (word.text.size() == name.size() + 1)
        refuse(word, "no colour follows " + bt::quote(word.text));
    matrix_.item_of_atom.push_back(*item);
    return {*item, atoms_.add(word.text)};
}

}  // namespace exact_cover
