#include "cli/output/result_file.hpp"

#include <array>
#include <bt/fields.hpp>
#include <cstring>
#include <nlohmann/json.hpp>

#include "cli/config/settings.hpp"
#include "host/model/choice_id.hpp"

namespace bt::cli {
namespace {

using nlohmann::json;

// A parsed tree has a decimal only as a double, so the objective's digits come from the events.
class ObjectiveFinder : public nlohmann::json_sax<json> {
public:
    std::string digits;
    static constexpr int deepest = 200;

    bool key(string_t& name) override {
        at_objective_ = depth_ == 1 && name == "objective";
        return true;
    }
    bool number_float(number_float_t /*value*/, const string_t& text) override {
        if (at_objective_) digits = text;
        return true;
    }
    bool start_object(std::size_t /*size*/) override { return ++depth_ < deepest; }
    bool start_array(std::size_t /*size*/) override { return ++depth_ < deepest; }
    bool end_object() override { return --depth_ >= 0; }
    bool end_array() override { return --depth_ >= 0; }
    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                     const json::exception& /*error*/) override {
        return false;
    }

private:
    int depth_ = 0;
    bool at_objective_ = false;
};

std::uint64_t whole_number(const json& value, const std::string& place, const char* what) {
    if (!value.is_number_unsigned())
        refuse(place, std::string(what) + " must be a whole number, not " + quote(value.dump()));
    return value.get<std::uint64_t>();
}

ResultLine line_from(const json& tree, const std::string& objective_digits,
                     const std::string& place) {
    ResultLine line;
    line.place = place;
    line.input = tree.value("input", "");
    if (tree.contains("sweep")) line.sweep = tree["sweep"].dump();
    line.instance = whole_number(tree.value("instance", json()), place, "'instance'");
    line.problem = tree.value("problem", "");
    line.goal = tree.value("goal", tree.at("type") == "solution" ? "all" : "");
    line.has_keep = tree.contains("keep");
    line.has_cutoff = tree.contains("cutoff");
    line.model = tree.value("model", "");
    const json objective = tree.value("objective", json());
    if (!objective.is_null())
        line.objective = objective.is_number_float() ? objective_digits : objective.dump();
    const json solution = tree.value("solution", json());
    if (solution.is_null()) return line;
    if (!solution.contains("path") || !solution["path"].is_array())
        refuse(place, "the solution has no path");
    line.path.emplace();
    for (const json& position : solution["path"])
        line.path->push_back(whole_number(position, place, "a position"));
    for (const json& id : solution.value("choices", json::array()))
        line.choice_ids.push_back(id.is_string() ? host::id_of_words(id.get<std::string>())
                                                 : whole_number(id, place, "a choice's id"));
    if (solution.contains("data")) line.data = solution["data"].dump();
    return line;
}

}  // namespace

ResultFile::ResultFile(const std::filesystem::path& file)
    : name_(file == "-" ? "standard input" : file.string()),
      stream_(file == "-" ? "/dev/stdin" : file) {
    if (stream_.peek(); !stream_ || stream_.bad())
        refuse(name_, std::string("cannot read the results: ") + std::strerror(errno));
}

// Not bt::Reader's lines, since a result has no greatest length.
std::optional<std::string> ResultFile::next_line() {
    std::size_t end = unread_.find('\n');
    for (std::array<char, 4096> chunk; end == std::string::npos;) {
        const std::size_t searched = unread_.size();
        const std::size_t size = decoded_.read(chunk);
        if (size == 0) break;
        unread_.append(chunk.data(), size);
        end = unread_.find('\n', searched);
    }
    if (unread_.empty()) return std::nullopt;
    std::string line = unread_.substr(0, end);
    unread_.erase(0, line.size() + 1);
    return line;
}

std::optional<ResultLine> ResultFile::next() {
    while (const std::optional<std::string> line = next_line()) {
        const std::string& text = *line;
        const std::string place = name_ + ':' + std::to_string(++line_);
        if (text.find_first_not_of(" \t\r") == std::string::npos) continue;
        ObjectiveFinder finder;
        if (!json::sax_parse(text, &finder))
            refuse(place, "this line is not JSON; expected what --format json prints");
        try {
            const json tree = json::parse(text);
            if (tree.at("type") == "solution" || tree.at("type") == "result")
                return line_from(tree, finder.digits, place);
        } catch (const json::exception&) {
            refuse(place,
                   "this line is not one that bt-run prints: a field is missing or has the wrong "
                   "type");
        }
    }
    if (stream_.bad())
        refuse(name_, std::string("cannot read the results: ") + std::strerror(errno));
    return std::nullopt;
}

std::string canonical_json(const std::string& text) { return json::parse(text).dump(); }

}  // namespace bt::cli
