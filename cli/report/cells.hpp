// Lists of text in a report's data. Long cells are shortened, and so are long lists of messages.
#pragma once

#include <fmt/format.h>

#include <bt/table.hpp>
#include <string>
#include <vector>

#include "cli/config/units.hpp"
#include "cli/output/formats/json_writer.hpp"
#include "cli/report/shown_paths.hpp"

namespace bt::cli {

inline void write_cells(JsonWriter& json, std::string_view name,
                        const std::vector<std::string>& cells) {
    json.array(name);
    for (const std::string& cell : cells) json.text("", shortened(cell, 400));
    json.close();
}

inline void write_table(JsonWriter& json, std::string_view name, const std::vector<Row>& rows) {
    json.array(name);
    for (const Row& row : rows) write_cells(json, "", row);
    json.close();
}

inline void write_messages(JsonWriter& json, std::string_view name,
                           std::vector<std::string> messages, const ShownPaths& paths) {
    constexpr std::size_t most = 20;
    if (const std::size_t count = messages.size(); count > most) {
        messages.resize(most);
        messages.push_back(fmt::format("and {} more, which are in the log", grouped(count - most)));
    }
    for (std::string& message : messages) message = paths.in(message);
    write_cells(json, name, messages);
}

}  // namespace bt::cli
