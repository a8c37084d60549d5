#include "cli/starts/result_file.hpp"

#include <algorithm>
#include <bt/fields.hpp>
#include <cstring>
#include <nlohmann/json.hpp>

#include "cli/config/settings.hpp"
#include "host/model/choice_id.hpp"

namespace bt::cli {
namespace {

using Json = nlohmann::json;

// A parsed tree has a decimal only as a double, so the objective's digits come from the events.
class ObjectiveFinder : public nlohmann::json_sax<Json> {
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
                     const Json::exception& /*error*/) override {
        return false;
    }

private:
    int depth_ = 0;
    bool at_objective_ = false;
};

std::uint64_t whole_number(const Json& value, const std::string& place, const char* what) {
    if (!value.is_number_unsigned())
        refuse(place, std::string(what) + " must be a whole number, not " + quote(value.dump()));
    return value.get<std::uint64_t>();
}

// False unless it is a whole number, a Boolean, or arrays of them.
bool append_values(const Json& value, std::vector<std::int64_t>& values) {
    if (value.is_array())
        return std::ranges::all_of(value, [&](const Json& v) { return append_values(v, values); });
    if (!value.is_number_integer() && !value.is_boolean()) return false;
    values.push_back(value.is_boolean() ? std::int64_t{value.get<bool>()}
                                        : value.get<std::int64_t>());
    return true;
}

std::vector<NamedValues> values_in(const Json& data) {
    std::vector<NamedValues> all;
    for (const auto& [name, value] : data.items()) {
        NamedValues named{name, {}};
        if (!append_values(value, named.values)) continue;
        for (const Json* part = &value; part->is_array() && !part->empty(); part = &part->front())
            named.lengths.push_back(part->size());
        all.push_back(std::move(named));
    }
    return all;
}

ResultLine line_from(const Json& tree, const std::string& objective_digits,
                     const std::string& place) {
    ResultLine line;
    line.place = place;
    line.input = tree.value("input", "");
    if (tree.contains("sweep")) line.sweep = tree["sweep"].dump();
    line.instance = whole_number(tree.value("instance", Json()), place, "'instance'");
    line.problem = tree.value("problem", "");
    line.goal = tree.value("goal", tree.at("type") == "solution" ? "all" : "");
    line.has_keep = tree.contains("keep");
    line.has_cutoff = tree.contains("cutoff");
    line.model = tree.value("model", "");
    const Json objective = tree.value("objective", Json());
    if (!objective.is_null())
        line.objective = objective.is_number_float() ? objective_digits : objective.dump();
    const Json solution = tree.value("solution", Json());
    if (solution.is_null()) return line;
    line.has_solution = true;
    if (solution.contains("data")) line.data = solution["data"].dump();
    line.values = values_in(solution.value("variables", solution.value("data", Json::object())));
    const Json path = solution.value("path", Json());
    if (path.is_null() && line.data) return line;
    if (!path.is_array()) refuse(place, "the solution has no path");
    line.path.emplace();
    for (const Json& position : path)
        line.path->push_back(whole_number(position, place, "a position"));
    for (const Json& id : solution.value("choices", Json::array()))
        line.choice_ids.push_back(id.is_string() ? host::id_of_words(id.get<std::string>())
                                                 : whole_number(id, place, "a choice's id"));
    return line;
}

}  // namespace

ResultFile::ResultFile(const std::filesystem::path& file)
    : name_(file == "-" ? "standard input" : file.string()),
      stream_(file == "-" ? "/dev/stdin" : file) {
    if (stream_.peek(); !stream_ || stream_.bad())
        refuse(name_, std::string("cannot read the results: ") + std::strerror(errno));
}

void ResultLine::require_problem(std::string_view name) const {
    if (!problem.empty() && problem != name)
        refuse(place, "this is a result of problem " + quote(problem) + ", not of " + quote(name));
}

std::optional<ResultLine> ResultFile::next() {
    for (std::string text; std::getline(lines_, text);) {
        const std::string place = name_ + ':' + std::to_string(++line_);
        if (text.find_first_not_of(" \t\r") == std::string::npos) continue;
        ObjectiveFinder finder;
        if (!Json::sax_parse(text, &finder))
            refuse(place, "this line is not JSON; expected what --format json prints");
        try {
            const Json tree = Json::parse(text);
            if (tree.at("type") == "solution" || tree.at("type") == "result")
                return line_from(tree, finder.digits, place);
        } catch (const Json::exception&) {
            refuse(place,
                   "this line is not one that bt-run prints: a field is missing or has the wrong "
                   "type");
        }
    }
    if (stream_.bad() || lines_.bad())
        refuse(name_, std::string("cannot read the results: ") + std::strerror(errno));
    return std::nullopt;
}

std::string canonical_json(const std::string& text) { return Json::parse(text).dump(); }

}  // namespace bt::cli
