#include "python/native/search/keywords.hpp"

#include <algorithm>
#include <bt/fields.hpp>
#include <map>
#include <stdexcept>

#include "cli/config/keys.hpp"
#include "cli/config/units.hpp"
#include "host/input/encoding.hpp"
#include "host/loading/arguments.hpp"
#include "host/model/choice_id.hpp"
#include "python/native/errors.hpp"
#include "search/job/resources.hpp"

namespace bt::python {
namespace {

std::string with_underscores(std::string_view name) {
    std::string keyword(name);
    std::ranges::replace_if(keyword, [](char c) { return c == '.' || c == '-'; }, '_');
    return keyword;
}

// A key is known by its own name and by its flag's.
const std::map<std::string, const Parameter*, std::less<>>& declared_keywords() {
    static const auto keywords = [] {
        std::map<std::string, const Parameter*, std::less<>> all;
        for (const cli::Key& key : cli::keys) {
            all[with_underscores(key.parameter.name)] = &key.parameter;
            if (!key.flag.empty()) all[with_underscores(key.flag)] = &key.parameter;
        }
        return all;
    }();
    return keywords;
}

[[noreturn]] void refuse_unknown(std::string_view keyword) {
    std::vector<std::string_view> names{"text", "params", "callback", "plugin_path", "assume"};
    for (const auto& [name, parameter] : declared_keywords()) names.emplace_back(name);
    const std::string advice = host::suggestion(keyword, names);
    refuse_keyword("unknown keyword " + quote(keyword) +
                   (advice.ends_with('?') ? advice
                                          : "; a plugin's parameter goes in params={...}, and a "
                                            "strategy's option has strategy_ before its name"));
}

const char* way_out(std::string_view key) {
    if (key.starts_with("output.")) return "a result is an object, to print or to pickle";
    if (key.starts_with("checkpoint.")) return "to go on from an earlier result, give it as start";
    if (key == "strategies") return "give solve_each sweep={\"strategy\": [...]}";
    if (key == "problem") return "the problem is the first argument";
    return "run bt-run for that";
}

void set_option(Options& options, Seconds& grace, std::string_view keyword,
                const Parameter& declared, std::string_view text) {
    const auto checked = [&](auto parsed, const std::string& expected) {
        if (!parsed)
            throw std::invalid_argument(std::string(keyword) + " is " + quote(text) +
                                        "; expected " + expected);
        return *parsed;
    };
    const auto number = [&] {
        return checked(host::parse_argument(declared, text), host::expectation(declared)).number;
    };
    const auto whole = [&](std::int64_t most, const char* expected) {
        const std::int64_t value = parse_integer(text).value_or(0);
        return checked(value >= 1 && value <= most ? std::optional(value) : std::nullopt, expected);
    };
    const std::string_view key = declared.name;
    Limits& limits = options.limits;
    if (key == "encoding") {
        options.encoding =
            checked(host::is_known_encoding(std::string(text)) ? std::optional(text) : std::nullopt,
                    "a name that iconv --list gives, such as windows-1252");
    } else if (key == "model") {
        options.model = text;
    } else if (key == "goal") {
        options.goal = static_cast<Goal>(number().digits);
    } else if (key == "strategy.name") {
        options.strategy = text;
    } else if (key == "keep") {
        options.keep = lower_case(text) == "optimal"
                           ? Keep::optimal()
                           : Keep(static_cast<std::uint64_t>(
                                 whole(INT64_MAX, "optimal, or a whole number from 1")));
    } else if (key == "cutoff") {
        options.cutoff = number();
    } else if (key == "threads") {
        options.threads.reset();
        if (lower_case(text) != "auto")
            options.threads = static_cast<unsigned>(
                whole(search::most_threads, "auto or a whole number from 1 to 4096"));
    } else if (key == "seed") {
        options.seed = static_cast<std::uint64_t>(number().digits);
    } else if (key == "limits.time") {
        limits.time = checked(cli::parse_duration(text), "seconds, or a time such as 500ms or 2h");
    } else if (key == "limits.nodes") {
        limits.nodes = static_cast<std::uint64_t>(number().digits);
    } else if (key == "limits.memory") {
        limits.memory = checked(cli::parse_size(text), "bytes, or a size such as 200MiB or 2GiB");
    } else if (key == "limits.solutions") {
        limits.solutions = static_cast<std::uint64_t>(number().digits);
    } else if (key == "limits.target") {
        limits.target = number();
    } else if (key == "limits.gap") {
        limits.gap = checked(cli::parse_share(text), "a share such as 1% or 0.01");
    } else if (key == "limits.grace") {
        grace = checked(cli::parse_duration(text), "seconds, or a time such as 500ms");
    } else {
        refuse_keyword(quote(keyword) + " is for bt-run, and not for a search inside Python; " +
                       way_out(key));
    }
}

}  // namespace

void set_options(Options& options, Seconds& grace, const py::dict& keywords) {
    const Parameter& declared_grace = *declared_keywords().at("limits_grace");
    set_option(options, grace, "limits_grace", declared_grace, declared_grace.fallback);
    constexpr std::string_view of_strategy = "strategy_";
    constexpr std::string_view of_problem = "params_";
    for (const auto& [name, value] : keywords) {
        const std::string_view keyword = utf8_of(name);
        const std::string text(utf8_of(value));
        if (const auto key = declared_keywords().find(keyword); key != declared_keywords().end()) {
            set_option(options, grace, keyword, *key->second, text);
        } else if (keyword.starts_with(of_strategy)) {
            options.strategy_options[std::string(keyword.substr(of_strategy.size()))] = text;
        } else if (keyword.starts_with(of_problem)) {
            options.params[std::string(keyword.substr(of_problem.size()))] = text;
        } else {
            refuse_unknown(keyword);
        }
    }
}

std::vector<StartingPoint> starting_points_of(py::handle starts) {
    const auto field = [](py::handle tuple, Py_ssize_t index) {
        return owned(PySequence_GetItem(tuple.ptr(), index));
    };
    std::vector<StartingPoint> points;
    for (const py::handle start : starts) {
        StartingPoint& point = points.emplace_back();
        point.was_found = py::bool_(field(start, 3));
        point.path = unsigned_list_of(field(start, 0));
        for (const py::handle id : field(start, 1))
            point.choice_ids.push_back(
                PyUnicode_Check(id.ptr()) != 0 ? host::id_of_words(utf8_of(id)) : unsigned_of(id));
        for (const py::handle variable : field(start, 2)) {
            NamedValues& named = point.values.emplace_back();
            named.name = utf8_of(field(variable, 0));
            for (const py::handle value : field(variable, 1))
                named.values.push_back(integer_of(value));
            named.lengths = unsigned_list_of(field(variable, 2));
        }
    }
    return points;
}

}  // namespace bt::python
