#include "dlx_format.hpp"

#include <algorithm>

#include "rows.hpp"

namespace exact_cover {
namespace {

using tables::Table;

// Commas are part of a name, as in (0,10).
tables::Cells names_in(std::string_view text) { return bt::fields(text, ""); }

std::string without_comment(const Table& table) {
    const std::string_view line = table.row().text;
    const std::string_view kept = bt::before(line, "//");
    std::string content = bt::trimmed(kept);
    const bool cuts_a_word = kept.size() + 2 < line.size() && !content.empty() &&
                             !content.starts_with('|') && kept.back() == content.back() &&
                             line[kept.size() + 2] != ' ';
    if (cuts_a_word)
        table.fail("the '//' after " + bt::quote(content.substr(content.find_last_of(" \t") + 1)) +
                   " could start a comment, or be part of a name; put a blank before a comment");
    return content;
}

// The content ends in a backslash, which may also be the end of a name.
bool goes_on(const Table& table, std::string_view content, const Builder* builder) {
    const auto is_known = [&](auto word) { return builder != nullptr && builder->knows(word); };
    const std::string_view word = names_in(content).back();
    const std::string_view stem = word.substr(0, word.size() - 1);
    const bool is_colour = stem.find(':') != std::string_view::npos;
    if (is_known(word)) {
        if (!is_colour && !stem.empty() && !is_known(stem)) return false;
        table.fail(bt::quote(word) +
                   " is ambiguous: its '\\' may end the name or continue the line; use a name "
                   "that does not end in '\\'");
    }
    const bool is_sure = stem.empty() || (!is_colour && is_known(stem));
    if (!is_sure)
        table.fail(
            "the '\\' of " + bt::quote(word) +
            " could continue the line, or be part of the name; put a blank before it to continue");
    return true;
}

// The item line or an option, which may go on over several lines.
struct Statement {
    std::string text;        // empty at the end of the input
    std::uint64_t line = 0;  // its first
};

// There is no builder until the item line has been read.
Statement read_statement(Table& table, const Builder* builder) {
    Statement statement;
    for (std::size_t names = 0; table.next_text();) {
        std::string content = without_comment(table);
        if (content.empty() || (content.starts_with('|') && statement.text.empty())) continue;
        const bool is_continued = content.ends_with('\\') && goes_on(table, content, builder);
        if (is_continued) content = bt::trimmed(content.substr(0, content.size() - 1));
        if (statement.text.empty()) statement.line = table.line();
        statement.text.append(statement.text.empty() ? "" : " ").append(content);
        if (!is_continued) return statement;
        names += names_in(content).size();
        if (names > most_items + 1) table.fail("there are more than 1,000,000 items");
    }
    if (statement.text.empty()) return statement;
    table.fail("this line ends in '\\', but nothing follows; is the file cut short?");
}

// Quotes around a word are dropped, so "early shift" is two items.
void refuse_quoted_blank(const Statement& item_line) {
    const std::string_view text = item_line.text;
    for (std::size_t open = text.find('"'); open != std::string_view::npos;) {
        const std::size_t close = text.find('"', open + 1);
        if (close == std::string_view::npos) return;
        const std::string_view quoted = text.substr(open + 1, close - open - 1);
        if (quoted.find_first_of(" \t") != std::string_view::npos)
            bt::Reader::fail_at(item_line.line,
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
        return names_in(bt::before(row.text, "//")).empty() || is_comment(row);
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
    const Statement items = read_statement(table, nullptr);
    refuse_quoted_blank(items);
    Builder builder(names_in(items.text), start[0].line);
    for (Statement option; !(option = read_statement(table, &builder)).text.empty();)
        builder.add_option(names_in(option.text), option.text, option.line);
    return builder.finish("with the items on line " + std::to_string(start[0].line));
}

}  // namespace exact_cover
