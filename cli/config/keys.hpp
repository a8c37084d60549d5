// The keys of a config, each declared once for validation, the flags, --help and the schema.
#pragma once

#include <array>
#include <bt/parameters.hpp>
#include <string_view>

namespace bt::cli {

struct Key {
    Parameter parameter;
    std::string_view flag{};        // its shorthand, if it has one
    std::string_view value_name{};  // in --help
};

inline constexpr std::array keys{
    Key{text_parameter("problem", nullptr, "a plugin's name, or a path to a shared library"),
        "problem", "NAME"},
    Key{text_parameter(
            "input", nullptr,
            "a file of instances, a folder of them, or a list of those; - is standard input"),
        "input", "FILE..."},
    Key{text_parameter(
        "encoding", nullptr,
        "of an input with no byte-order mark, such as windows-1252; default: UTF-8")},
    Key{text_parameter("model", nullptr,
                       "which of the plugin's models to use; default: its own choice")},
    Key{word_parameter("goal", nullptr, "first|all|count|best",
                       "first, all, count or best; default: best with an objective, else first"),
        "goal", "GOAL"},
    Key{text_parameter("strategy.name", "auto", "how to search; bt-run list shows the strategies"),
        "strategy", "NAME"},
    Key{text_parameter("start", nullptr,
                       "an earlier result in JSON Lines, whose solutions to begin from"),
        "start", "FILE"},
    Key{text_parameter("keep", nullptr,
                       "under best: give the N best solutions, or with optimal every best one"),
        "keep", "N"},
    Key{decimal_parameter("cutoff", nullptr, INT64_MIN, INT64_MAX,
                          "ignore any solution that is worse than this"),
        "cutoff", "VALUE"},
    Key{text_parameter("threads", "auto",
                       "from 1 to 4096, or auto for the cores that this process may use"),
        "threads", "N"},
    Key{integer_parameter("seed", "1", 0, INT64_MAX,
                          "for whatever is random: auto, improve, restarts, and the samples of "
                          "check and estimate")},
    Key{text_parameter("limits.time", nullptr,
                       "for each instance: 500ms, 10s, 5min, 2h; a bare number is seconds"),
        "time-limit", "TIME"},
    Key{integer_parameter("limits.nodes", nullptr, 0, INT64_MAX, "nodes for each instance"),
        "node-limit", "N"},
    Key{text_parameter("limits.memory", nullptr,
                       "for the process: 200MiB, 2GiB; default: half of what it may use"),
        "memory-limit", "SIZE"},
    Key{integer_parameter("limits.solutions", nullptr, 1, INT64_MAX,
                          "stop at this many solutions; under best, improvements"),
        "solution-limit", "N"},
    Key{decimal_parameter("limits.target", nullptr, INT64_MIN, INT64_MAX,
                          "under best, stop at an objective this good")},
    Key{text_parameter("limits.gap", nullptr,
                       "under best, stop when the bound is this near the objective, as a share of "
                       "it: 1% or 0.01")},
    Key{text_parameter("limits.grace", "1.4s",
                       "how long to wait for a slow plugin after a time limit or a signal")},
    Key{word_parameter("output.format", "text", "text|json|csv",
                       "text, json for JSON Lines, or csv for a row for each result"),
        "format", "FORMAT"},
    Key{text_parameter("output.file", nullptr, "where results go; default: standard output"),
        "output", "FILE"},
    Key{boolean_parameter("output.improvements", "false",
                          "under best, print each better solution as it is found")},
    Key{word_parameter("log.level", "brief", "trace|debug|info|brief|warn|warning|error|off",
                       "debug, info, brief, warn, error or off"),
        "log-level", "LEVEL"},
    Key{text_parameter("log.file", nullptr, "a file to which the log is also appended")},
    Key{text_parameter(
            "checkpoint.file", nullptr,
            "the file to save the run in, or a folder for several; the same command resumes it"),
        "checkpoint", "FILE"},
    Key{text_parameter("checkpoint.every", "60s", "the time between saves")},
    Key{boolean_parameter("checkpoint.trust_plugin", "false",
                          "resume though the plugin has changed; the result may then be false")},
    Key{text_parameter("report.file", nullptr,
                       "a page with the answer and the search, for a browser"),
        "report", "FILE.html"},
    Key{boolean_parameter("trace.enabled", "false",
                          "print the depth-first search step by step, as --trace does")},
    Key{integer_parameter("trace.steps", "1000", 1, INT64_MAX, "the most steps to print")},
    Key{text_parameter("strategies", nullptr,
                       "for compare: names with commas between; default: all that serve the goal"),
        "strategies", "A,B"},
};

// The keys that hold other keys.
inline constexpr std::array<std::string_view, 9> sections{
    "params", "strategy", "limits", "output", "log", "checkpoint", "report", "trace", "sweep"};

inline constexpr const char* sweep_help =
    "run once with each of these values of a key; with several keys, once for each combination";

}  // namespace bt::cli
