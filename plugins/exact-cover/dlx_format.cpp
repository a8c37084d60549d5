#include "dlx_format.hpp"

#include <algorithm>
#include <bt/stop.hpp>

#include "rows.hpp"

namespace exact_cover {
namespace {

using tables::Table;

// Commas are part of a name, as in (0,10).
std::string_view take_word(std::string_view& rest) { return bt::take_field(rest, ""); }

std::string_view last_word(std::string_view text) {
    std::string_view last;
    for (std::string_view word; !(word = take_word(text)).empty();) last = word;
    return last;
}

std::string without_comment(const Table& table) {
    const std::string_view line = table.row().text;
    const std::string_view kept = bt::before(line, "//");
    std::string content = bt::trimmed(kept);
    const bool cuts_a_word = kept.size() + 2 < line.size() && !content.empty() &&
                             !content.starts_with('|') && kept.back() == content.back() &&
                             line[kept.size() + 2] != ' ';
    if (cuts_a_word)
        table.fail("the '//' after " + bt::quote(last_word(content)) +
                   " could start a comment, or be part of a name; put a blank before a comment");
    return content;
}

// The content ends in a backslash, which may also be the end of a name.
bool goes_on(const Table& table, std::string_view content, const NameTable& known) {
    const std::string_view word = last_word(content);
    const std::string_view stem = word.substr(0, word.size() - 1);
    const bool is_colour = stem.find(':') != std::string_view::npos;
    if (known.find(word)) {
        if (!is_colour && !stem.empty() && !known.find(stem)) return false;
        table.fail(bt::quote(word) +
                   " is ambiguous: its '\\' may end the name or continue the line; use a name "
                   "that does not end in '\\'");
    }
    const bool is_sure = stem.empty() || (!is_colour && known.find(stem));
    if (!is_sure)
        table.fail(
            "the '\\' of " + bt::quote(word) +
            " could continue the line, or be part of the name; put a blank before it to continue");
    return true;
}

// False at the end. `known` holds the items, or nothing while the item line is read.
bool read_statement(Table& table, Statement& statement, const NameTable& known) {
    statement.words.clear();
    statement.as_written.clear();
    while (table.next_text()) {
        std::string content = without_comment(table);
        if (content.empty() || (content.starts_with('|') && statement.words.empty())) continue;
        const bool is_continued = content.ends_with('\\') && goes_on(table, content, known);
        if (is_continued)
            content = bt::trimmed(std::string_view(content).substr(0, content.size() - 1));
        if (statement.words.empty()) statement.line = table.line();
        std::string_view rest = content;
        for (std::string_view word; !(word = take_word(rest)).empty();) {
            statement.words.push_back({std::string(word), table.line()});
            if (statement.words.size() % 16384 == 0) bt::throw_if_stopped();
            if (statement.words.size() > most_items + 1)
                table.fail("there are more than 1,000,000 items");
        }
        statement.as_written.append(statement.as_written.empty() ? "" : " ").append(content);
        if (!is_continued && !statement.words.empty()) return true;
    }
    if (statement.words.empty()) return false;
    bt::Reader::fail_at(statement.words.back().line,
                        "this line ends in '\\', but nothing follows; is the file cut short?");
}

// Quotes around a word are dropped, so "early shift" is two items.
void refuse_quoted_blank(const Statement& item_line) {
    const std::string_view text = item_line.as_written;
    for (std::size_t open = text.find('"'); open != std::string_view::npos;) {
        const std::size_t close = text.find('"', open + 1);
        if (close == std::string_view::npos) return;
        const std::string_view quoted = text.substr(open + 1, close - open - 1);
        if (quoted.find_first_of(" \t") != std::string_view::npos)
            bt::Reader::fail_at(item_line.words.front().line,
                                bt::quote(quoted) +
                                    " could be one item or several; write a name with no blank in "
                                    "it, or remove the quotes");
        open = text.find('"', close + 1);
    }
}

bool is_comment(const tables::Row& row) { return bt::trimmed(row.text).starts_with('|'); }

// The first few lines that DLX would not skip.
std::vector<tables::Row> first_lines(Table& table) {
    constexpr std::size_t most_lines = 24;
    const auto is_skipped = [](const tables::Row& row) {
        std::string_view content = bt::before(row.text, "//");
        return take_word(content).empty() || is_comment(row);
    };
    do {
        if (!table.next_line()) return {};
    } while (is_skipped(table.row()));
    std::vector<tables::Row> lines = table.look_ahead().rows;
    table.put_back();
    std::erase_if(lines, is_skipped);
    lines.resize(std::min(lines.size(), most_lines));
    return lines;
}

}  // namespace

std::optional<Matrix> read_matrix(bt::Reader& reader, std::string_view layout) {
    Table table(reader, {.separators = ",;[]|", .comment = "//", .is_comment = is_comment});
    const std::vector<tables::Row> start = first_lines(table);
    if (start.empty()) return std::nullopt;
    if (layout == "matrix" || (layout == "auto" && looks_like_rows(start)))
        return read_rows(table, start, layout == "matrix");
    Statement statement;
    if (!read_statement(table, statement, NameTable())) return std::nullopt;
    refuse_quoted_blank(statement);
    Builder builder(statement.words);
    while (read_statement(table, statement, builder.atoms())) builder.add_option(statement);
    return builder.finish("with the items on line " + std::to_string(start[0].line));
}

}  // namespace exact_cover
