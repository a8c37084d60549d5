// fzn-bt: a run of the flatzinc plugin, with the flags and the output that MiniZinc expects.
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <bt/decimal.hpp>
#include <bt/fields.hpp>
#include <charconv>
#include <map>
#include <sstream>

#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "cli/flatzinc/minizinc_caller.hpp"
#include "cli/flatzinc/protocol.hpp"
#include "cli/output/files/output.hpp"
#include "host/failure.hpp"
#include "run/supervision/signals.hpp"

namespace bt::cli {
namespace {

namespace options = boost::program_options;

// By long name, and the file under an empty one.
using GivenFlags = std::map<std::string, std::string>;

options::options_description describe_standard_flags() {
    const auto value = [](const char* name) {
        return options::value<std::string>()->value_name(name);
    };
    options::options_description flags("Options", 100, 64);
    auto add = flags.add_options();
    add("all-solutions,a", "print every solution, or with an objective each improvement");
    add("intermediate,i", "with an objective, print each improvement");
    add("num-solutions,n", value("N"), "as -a, but stop after N solutions; 0 is no limit");
    add("free-search,f", "bt may depart from the search annotations");
    add("parallel,p", value("N"), "threads; default: 1");
    add("random-seed,r", value("N"), "for whatever is random");
    add("statistics,s", "print statistics at the end");
    add("time-limit,t", value("MS"), "in milliseconds, reading included; 0 is no limit");
    add("verbose,v", "log the search on standard error");
    add("strategy", value("NAME"), "how to search; bt-run list shows the strategies");
    add("checkpoint", value("FILE"), "where the run is saved; the same command resumes it");
    add("report", value("FILE.html"), "a page with the answer and the search, for a browser");
    add("explain", "when there is no solution, name a few constraints that conflict");
    add("help,h", "print this help");
    add("version", "print the version");
    return flags;
}

// The last of a flag wins.
GivenFlags given_flags(const std::vector<std::string>& arguments) {
    const options::options_description flags = describe_standard_flags();
    const int style =
        options::command_line_style::default_style & ~options::command_line_style::allow_guessing;
    GivenFlags given;
    try {
        const auto parsed =
            options::command_line_parser(arguments).options(flags).style(style).run();
        for (const options::option& option : parsed.options) {
            const std::string value = option.value.empty() ? "" : option.value.front();
            if (option.string_key.empty() && given.contains(""))
                throw options::error("unexpected word " + quote(value) + " after the file");
            if (option.original_tokens.size() > 1 && value.starts_with("--"))
                refuse("--" + option.string_key, "its value is missing");
            given[option.string_key] = value;
        }
    } catch (const options::error& error) {
        throw host::UserFailure(std::string(error.what()) + "; see fzn-bt --help");
    }
    return given;
}

// MiniZinc passes on any integer, and bt's seeds have 63 bits.
std::string seed_from(const std::string& text) {
    std::uint64_t bits = 0;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data() + (text.starts_with('-') ? 1 : 0), end, bits);
    if (parsed.ec != std::errc() || parsed.ptr != end)
        refuse("-r", quote(text) + " is not a whole number");
    return std::to_string((text.starts_with('-') ? -bits : bits) & INT64_MAX);
}

// What bt-run would be given.
Flags run_flags(const GivenFlags& given) {
    Flags flags;
    if (!given.contains(""))
        throw host::UserFailure("no FlatZinc file is given; see fzn-bt --help");
    if (std::error_code error; std::filesystem::is_directory(given.at(""), error))
        refuse(given.at(""), "this is a folder; fzn-bt takes one file, and bt-run takes many");

    const auto set = [&](const char* key, const std::string& text, const std::string& place) {
        flags.overrides.emplace_back(key, Setting{text, place, place, {}});
    };
    const auto set_limit = [&](const char* key, const std::string& text, const char* unit,
                               const char* flag) {
        const std::int64_t number = parse_integer(text).value_or(-1);
        if (number < 0) refuse(flag, quote(text) + " is not a whole number from 0");
        if (number != 0) set(key, std::to_string(number) + unit, flag);
    };
    set("problem", "flatzinc", "fzn-bt");
    set("threads", "1", "fzn-bt");
    set("log.level", given.contains("verbose") ? "info" : "warn", "-v");
    for (const auto& [name, value] : given) {
        if (name.empty()) set("input", value, "fzn-bt");
        if (name == "free-search") set("params.free", "true", "-f");
        if (name == "parallel") set("threads", value, "-p");
        if (name == "random-seed") set("seed", seed_from(value), "-r");
        if (name == "num-solutions") set_limit("limits.solutions", value, "", "-n");
        if (name == "time-limit") set_limit("limits.time", value, "ms", "-t");
        if (name == "strategy") set("strategy.name", value, "--strategy");
        if (name == "checkpoint") set("checkpoint.file", value, "--checkpoint");
        if (name == "report") set("report.file", value, "--report");
        if (name == "explain") set("params.explain", "true", "--explain");
    }
    const bool lists = given.contains("all-solutions") || given.contains("num-solutions");
    if (lists) flags.goal_without_objective = Goal::all;
    if (lists || given.contains("intermediate")) set("output.improvements", "true", "-i");
    return flags;
}

std::string standard_flags_help() {
    std::ostringstream text;
    text << "Usage: fzn-bt [OPTIONS] FILE.fzn\n\n"
            "Solves a flattened MiniZinc model; - is standard input. For a .mzn file, use\n"
            "minizinc --solver bt.\n\n"
         << describe_standard_flags();
    return text.str();
}

int solve_flatzinc(const std::vector<std::string>& arguments) {
    const GivenFlags given = given_flags(arguments);
    if (given.contains("help") || given.contains("version")) {
        print(given.contains("help") ? standard_flags_help() : "fzn-bt " BT_VERSION "\n");
        return exit_status::ended;
    }
    Flags flags = run_flags(given);
    FlatZincProtocol protocol(given.contains("statistics"));
    flags.result_format = &protocol;
    const std::unique_ptr<MiniZincCaller> caller =
        given.contains("report") ? MiniZincCaller::find(given.at("")) : nullptr;
    flags.front_end = caller.get();
    const int status = solve_command(flags);
    if (run::interrupt_signal() != 0) print(protocol.text_after_signal());
    return status;
}

}  // namespace
}  // namespace bt::cli

int main(int argc, char** argv) {
    return bt::cli::run_process(argc, argv, bt::cli::solve_flatzinc);
}
