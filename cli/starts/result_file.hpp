// Reads back the JSON Lines that a run printed.
#pragma once

#include <bt/named_values.hpp>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "host/failure.hpp"
#include "host/input/encoding.hpp"

namespace bt::cli {

struct ResultLine {
    std::string place;  // "result.json:3"
    std::string input;  // empty where the line does not say
    std::string sweep;  // the same; as `canonical_json` gives it
    std::uint64_t instance = 0;
    std::string problem;  // these three are empty where the line does not say
    std::string goal;
    std::string model;
    bool has_keep = false, has_cutoff = false;
    bool has_solution = false;
    std::optional<host::Path> path;  // an assignment has none
    std::vector<std::uint64_t> choice_ids;
    std::optional<std::string> objective;  // its exact digits
    std::optional<std::string> data;       // as `canonical_json` gives it
    std::vector<NamedValues> values;       // its variables, or the fields of the data that could be

    void require_problem(std::string_view name) const;
};

class ResultFile {
public:
    explicit ResultFile(const std::filesystem::path& file);

    // The next line of type `solution` or `result`.
    std::optional<ResultLine> next();

private:
    std::string name_;
    std::ifstream stream_;
    host::DecodedInput decoded_{host::read_from(stream_)};
    std::istream lines_{&decoded_};  // not bt::Reader's, since a result has no greatest length
    std::uint64_t line_ = 0;
};

// The same text for any two spellings of a value.
std::string canonical_json(const std::string& text);

}  // namespace bt::cli
