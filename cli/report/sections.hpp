// Parts of a report's data, as JSON. page/data.js has their types.
#pragma once

#include <bt/table.hpp>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "cli/output/formats/json_writer.hpp"
#include "cli/report/shown_paths.hpp"
#include "search/observe/profile.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {

// Long cells are shortened, and so are long lists of messages.
void write_cells(JsonWriter& json, std::string_view name, const std::vector<std::string>& cells);
void write_table(JsonWriter& json, std::string_view name, const std::vector<Row>& rows);
void write_messages(JsonWriter& json, std::string_view name, std::vector<std::string> messages,
                    const ShownPaths& paths);

// A value over time, thinned as it grows. The last point is always kept.
class History {
public:
    void add(Seconds time, Decimal value);
    std::string json() const;
    bool is_thinned() const { return stride_ > 1; }

private:
    std::vector<std::string> points_;
    std::string last_;
    std::uint64_t seen_ = 0, stride_ = 1;
};

// The last of a search's better solutions, and how many of them all each of its parts found.
class Improvements {
public:
    // `finder` is null for the strategy itself.
    void add(Seconds time, Decimal value, const char* finder);
    std::string json() const;

private:
    std::deque<std::string> last_;
    std::string first_value_;
    std::map<std::string, std::uint64_t> by_finder_;
};

// Samples are scaled up to the nodes that were not counted.
std::string profile_json(const search::DepthCounts& counted, const search::DepthCounts& sampled,
                         std::uint64_t nodes);

}  // namespace bt::cli
