// Reading rows of a CSV file, and writing text in columns.
#pragma once

#include <algorithm>
#include <bt/reader.hpp>
#include <bt/stop.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace bt {

using Row = std::vector<std::string>;

inline std::string trimmed(std::string_view text) {
    while (!text.empty() && detail::blank_length(text) != 0)
        text.remove_prefix(detail::blank_length(text));
    while (text.ends_with(' ') || text.ends_with('\t') || text.ends_with("\xc2\xa0")) {
        text.remove_suffix(text.back() == '\xa0' ? 2 : 1);
    }
    return std::string(text);
}

// The cells of the row that starts with `line`, trimmed. A quoted cell may hold the separator,
// doubled quotes and line breaks, for which more lines are read. A cell of several lines must end
// at its closing quote; otherwise its first quote was a stray one, and would swallow rows.
inline Row read_row(Reader& reader, std::string_view line, char separator) {
    const std::uint64_t first_line = reader.line_number();
    Row cells(1);
    bool quoted = false;
    while (quoted || !line.empty()) {
        std::string& cell = cells.back();
        if (line.empty()) {
            const auto more = reader.next_line();
            if (!more || cell.size() > Reader::longest_line)
                Reader::fail_at(first_line, "a quote is never closed; close it or remove it");
            line = *more;
            cell += '\n';
            if (reader.line_number() % 4096 == 0) throw_if_stopped();
            continue;
        }
        const char next = line.front();
        line.remove_prefix(1);
        if (next == '"' && quoted && line.starts_with('"')) {
            line.remove_prefix(1);
            cell += '"';
        } else if (next == '"' && (quoted || cell.find_first_not_of(' ') == std::string::npos)) {
            quoted = !quoted;
            if (!quoted && cell.find('\n') != std::string::npos &&
                !trimmed(line.substr(0, line.find(separator))).empty()) {
                Reader::fail_at(first_line, "a quote opens here, and the next one, on line " +
                                                std::to_string(reader.line_number()) +
                                                ", does not end a cell; close it or remove it");
            }
        } else if (next == separator && !quoted) {
            cells.emplace_back();
        } else {
            cell += next;
        }
    }
    for (std::string& cell : cells) cell = trimmed(cell);
    return cells;
}

// Columns are set to the right, except those whose bit is set in `to_the_left`. Control characters
// in a cell become spaces.
inline std::string columns(const std::vector<Row>& rows, unsigned to_the_left = 0) {
    const auto width_of = [](const std::string& cell) {
        return static_cast<std::size_t>(
            std::ranges::count_if(cell, [](char c) { return (c & 0xc0) != 0x80; }));
    };
    std::vector<std::size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t at = 0; at < row.size(); ++at)
            widths[at] = std::max(widths[at], width_of(row[at]));
    }
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t at = 0; at < row.size(); ++at) {
            const std::size_t padding = widths[at] - width_of(row[at]);
            const bool left = at < 32 && (to_the_left >> at & 1) != 0;
            text.append((at == 0 ? 0 : 2) + (left ? 0 : padding), ' ');
            for (const char c : row[at]) text += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
            text.append(left ? padding : 0, ' ');
        }
        text.resize(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace bt
