#include "statements.hpp"

#include <bt/stop.hpp>
#include <bt/table.hpp>
#include <utility>

namespace exact_cover {
namespace {

// Commas are part of a name, as in (0,10).
std::string_view take_word(std::string_view& rest) { return bt::take_field(rest, ""); }

std::string_view last_word(std::string_view text) {
    std::string_view last;
    for (std::string_view word; !(word = take_word(text)).empty();) last = word;
    return last;
}

}  // namespace

bool StatementReader::read(Statement& statement, const NameTable& known) {
    statement.words.clear();
    statement.as_written.clear();
    while (const auto line = lines_.next_line()) {
        bytes_since_asking_ += line->size() + 1;
        if (bytes_since_asking_ > 65536) {
            bytes_since_asking_ = 0;
            bt::throw_if_stopped();
        }
        std::string content = without_comment(*line);
        if (content.empty() || (content.starts_with('|') && statement.words.empty())) continue;
        const bool is_continued = content.ends_with('\\') && goes_on(content, known);
        if (is_continued)
            content = bt::trimmed(std::string_view(content).substr(0, content.size() - 1));
        if (statement.words.empty()) statement.line = lines_.line_number();
        std::string_view rest = content;
        for (std::string_view word; !(word = take_word(rest)).empty();) {
            statement.words.push_back({std::string(word), lines_.line_number()});
            if (statement.words.size() % 16384 == 0) bt::throw_if_stopped();
            if (statement.words.size() > most_items + 1)
                lines_.fail("there are more than 1,000,000 items");
        }
        statement.as_written.append(statement.as_written.empty() ? "" : " ").append(content);
        if (!is_continued && !statement.words.empty()) return true;
    }
    if (statement.words.empty()) return false;
    bt::Reader::fail_at(statement.words.back().line,
                        "this line ends in '\\', but nothing follows; is the file cut short?");
}

std::string StatementReader::without_comment(std::string_view line) {
    const std::string_view kept = bt::before(line, "//");
    std::string content = bt::trimmed(kept);
    const bool cuts_a_word = kept.size() + 2 < line.size() && !content.empty() &&
                             !content.starts_with('|') && kept.back() == content.back() &&
                             line[kept.size() + 2] != ' ';
    if (cuts_a_word)
        lines_.fail("the '//' after " + bt::quote(last_word(content)) +
                    " could start a comment, or be part of a name; put a blank before a comment");
    return content;
}

// The content ends in a backslash, which may also be the end of a name.
bool StatementReader::goes_on(std::string_view content, const NameTable& known) {
    const std::string_view word = last_word(content);
    const std::string_view stem = word.substr(0, word.size() - 1);
    const bool is_colour = stem.find(':') != std::string_view::npos;
    if (known.find(word)) {
        if (!is_colour && !stem.empty() && !known.find(stem)) return false;
        lines_.fail(bt::quote(word) +
                    " is ambiguous: its '\\' may end the name or continue the line; use a name "
                    "that does not end in '\\'");
    }
    const bool is_sure = stem.empty() || (!is_colour && known.find(stem));
    if (!is_sure)
        lines_.fail(
            "the '\\' of " + bt::quote(word) +
            " could continue the line, or be part of the name; put a blank before it to continue");
    return true;
}

}  // namespace exact_cover
