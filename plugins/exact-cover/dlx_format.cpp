#include "dlx_format.hpp"

#include <bt/table.hpp>
#include <string_view>
#include <utility>

#include "name_table.hpp"

namespace exact_cover {
namespace {

struct Word {
    std::string text;
    std::uint64_t line;
};

// The item line or an option, which may go on over several lines.
struct Statement {
    std::vector<Word> words;
    std::string as_written;
};

bool read_statement(bt::Reader& reader, Statement& statement) {
    statement.words.clear();
    statement.as_written.clear();
    while (const auto line = reader.next_line()) {
        std::string content = bt::trimmed(bt::before(*line, "//"));
        if (content.empty() || (content.starts_with('|') && statement.words.empty())) continue;
        const bool goes_on = content.ends_with('\\');
        if (goes_on) content = bt::trimmed(std::string_view(content).substr(0, content.size() - 1));
        // Commas are part of a name, as in (0,10).
        for (const std::string_view word : bt::fields(content, ""))
            statement.words.push_back({std::string(word), reader.line_number()});
        if (statement.words.size() > most_items + 1)
            reader.fail("there are more than 1,000,000 items");
        statement.as_written.append(statement.as_written.empty() ? "" : " ").append(content);
        if (!goes_on && !statement.words.empty()) break;
    }
    return !statement.words.empty();
}

[[noreturn]] void refuse(const Word& word, const std::string& cause) {
    bt::Reader::fail_at(word.line, cause);
}

class Builder {
public:
    explicit Builder(const std::vector<Word>& item_line) : item_line_(item_line.front().line) {
        bool secondary = false;
        for (const Word& word : item_line) {
            if (word.text == "|") {
                if (std::exchange(secondary, true)) refuse(word, "the item line has a second '|'");
                continue;
            }
            if (word.text.find_first_of(":|") != std::string::npos)
                refuse(word, "item " + bt::quote(word.text) +
                                 " has ':' or '|' in its name; a lone '|' goes before the "
                                 "secondary items, and multiplicities are not supported");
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

    void add_option(const Statement& option) {
        if (matrix_.options() == most_options)
            refuse(option.words.front(), "there are more than 5,000,000 options");
        for (const Word& word : option.words) atoms_.prefetch(word.text);
        bool has_primary = false;
        for (const Word& word : option.words) {
            const Use use = use_of(word);
            if (std::exchange(last_user_[use.item], matrix_.options()) == matrix_.options())
                refuse(word,
                       "item " + bt::quote(matrix_.names[use.item]) + " is in this option twice");
            if (matrix_.uses.size() == most_uses)
                refuse(word, "the options name more than 20,000,000 items in all");
            matrix_.uses.push_back(use);
            has_primary |= use.item < matrix_.primaries;
        }
        if (!has_primary) {
            matrix_.uses.resize(matrix_.starts.back());  // it keeps its number
            if (!std::exchange(warned_, true))
                bt::Reader::warn_at(option.words.front().line,
                                    "an option with no primary item is never chosen");
        }
        matrix_.starts.push_back(static_cast<Index>(matrix_.uses.size()));
        matrix_.texts.push_back(option.as_written);
    }

    Matrix finish() { return std::move(matrix_); }

private:
    Use use_of(const Word& word) {
        if (const std::optional<Index> atom = atoms_.find(word.text))
            return {*atom < matrix_.items() ? *atom : matrix_.item_of_atom[*atom], *atom};
        const std::string name(bt::before(word.text, ":"));
        const std::optional<Index> item = atoms_.find(name);
        if (!item)
            refuse(word, "unknown item " + bt::quote(name) + "; line " +
                             std::to_string(item_line_) +
                             " names the items, with blanks between them");
        if (*item < matrix_.primaries)
            refuse(word, "primary item " + bt::quote(name) +
                             " has a colour; only the items after '|' may");
        if (word.text.size() == name.size() + 1)
            refuse(word, "no colour follows " + bt::quote(word.text));
        matrix_.item_of_atom.push_back(*item);
        return {*item, atoms_.add(word.text)};
    }

    Matrix matrix_;
    NameTable atoms_;               // by "item" or "item:colour"
    std::vector<Index> last_user_;  // of each item
    std::uint64_t item_line_;
    bool warned_ = false;
};

}  // namespace

std::optional<Matrix> read_matrix(bt::Reader& reader) {
    Statement statement;
    if (!read_statement(reader, statement)) return std::nullopt;
    Builder builder(statement.words);
    while (read_statement(reader, statement)) builder.add_option(statement);
    return builder.finish();
}

}  // namespace exact_cover
