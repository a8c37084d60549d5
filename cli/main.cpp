#include <bt/abi.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bt/fields.hpp>
#include <string>
#include <vector>

#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "cli/output/files/output.hpp"
#include "host/failure.hpp"

namespace bt::cli {
namespace {

struct Command {
    std::string_view name;
    std::string_view operand;  // the one word that it takes, if any
    std::string_view summary;
    int (*run)(const Flags&);
    bool takes_config;
};

constexpr std::array commands{
    Command{"", "", "search a problem: give --config or --problem", solve_command, true},
    Command{"list", "", "name the problems and the strategies", list_command, false},
    Command{"describe", "NAME", "show a problem, a strategy, or with 'config' every key",
            describe_command, false},
    Command{"schema", "", "print a JSON Schema of a config, for editors", schema_command, false},
    Command{"new", "NAME", "write a small working plugin into a new folder", new_command, false},
    Command{"compare", "", "run several strategies under the same limits, and tabulate them",
            compare_command, true},
    Command{"estimate", "",
            "predict the nodes, solutions and time of a run, from two seconds of samples",
            estimate_command, true},
    Command{"check", "", "test a plugin's promises, with a run's options", check_command, true},
    Command{"verify", "FILE", "replay the solutions in JSON Lines results, with a run's options",
            verify_command, true},
    Command{"replay", "PATH", "call each member along a path such as 0,2,1, for a debugger",
            replay_command, true},
};

std::string help() {
    std::string text = "Usage: bt-run [COMMAND] [OPTIONS]\n\nCommands:\n";
    for (const Command& command : commands) {
        const std::string usage =
            command.name.empty() ? "(none)" : fmt::format("{} {}", command.name, command.operand);
        text += fmt::format("  {:<16}{}\n", usage, command.summary);
    }
    return text + '\n' + flags_help() +
           "\nExamples:\n"
           "  bt-run --config yahtzee.yaml\n"
           "  bt-run --problem nqueens --set params.n=16 --goal count --format json\n";
}

// A command may stand anywhere among the flags, even after the files of --input.
const Command& take_command(Flags& flags) {
    const auto is_an_input = [&](const Flags::Word& word) {
        std::error_code error;
        return word.input &&
               (word.text.empty() ||
                std::ranges::find(commands, word.text, &Command::name) == commands.end() ||
                (&word != flags.words.data() && std::filesystem::exists(word.text, error)));
    };
    const auto word = std::ranges::find_if_not(flags.words, is_an_input);
    if (word == flags.words.end()) return commands.front();
    const std::string name = word->text;
    flags.words.erase(word);
    const auto* found = std::ranges::find(commands, name, &Command::name);
    if (found != commands.end()) return *found;
    std::vector<std::string_view> names;
    for (const Command& command : std::span(commands).subspan(1)) names.push_back(command.name);
    const bool is_config = name.ends_with(".yaml") || name.ends_with(".yml");
    throw host::UserFailure(
        "unknown command " + quote(name) +
        (is_config ? "; put --config before a config" : host::suggestion(name, names)));
}

// Gives the words that follow --input to it, but leaves as many words as the command wants.
void take_further_inputs(Flags& flags, std::size_t wanted) {
    for (auto word = flags.words.begin(); word != flags.words.end();) {
        if (!word->input || flags.words.size() <= wanted) {
            ++word;
            continue;
        }
        Setting& input = flags.overrides.at(*word->input).second;
        if (input.items.empty()) input.items.push_back(input.text);
        input.items.push_back(word->text);
        word = flags.words.erase(word);
    }
}

int dispatch(const std::vector<std::string>& arguments) {
    Flags flags = parse_flags(arguments);
    if (flags.help || flags.version) {
        print(flags.help ? help()
                         : fmt::format("bt-run {} (plugin ABI {})\n", BT_VERSION, BT_ABI_VERSION));
        return exit_status::ended;
    }
    const Command& command = take_command(flags);
    const std::size_t wanted = command.operand.empty() ? 0 : 1;
    take_further_inputs(flags, wanted);
    if (flags.words.size() > wanted)
        throw host::UserFailure("unexpected word " + quote(flags.words[wanted].text) +
                                "; see bt-run --help");
    if (flags.words.size() < wanted)
        throw host::UserFailure(fmt::format("usage: bt-run {} {}", command.name, command.operand));
    if (!command.takes_config && (flags.config || !flags.overrides.empty())) {
        throw host::UserFailure(
            fmt::format("{} does not take a run's options; see bt-run --help", command.name));
    }
    if (flags.constraints && command.run != new_command)
        throw host::UserFailure("--constraints is for bt-run new; see bt-run --help");
    return command.run(flags);
}

}  // namespace
}  // namespace bt::cli

int main(int argc, char** argv) { return bt::cli::run_process(argc, argv, bt::cli::dispatch); }
