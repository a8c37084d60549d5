// fzn-bt: a run of the flatzinc plugin, with the flags and the output that MiniZinc expects.
#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "cli/commands/process_entry.hpp"
#include "cli/flatzinc/protocol.hpp"
#include "cli/flatzinc/standard_flags.hpp"
#include "cli/output/files/output.hpp"
#include "run/supervision/signals.hpp"

namespace bt::cli {
namespace {

int solve_flatzinc(const std::vector<std::string>& arguments) {
    StandardFlags flags = parse_standard_flags(arguments);
    if (flags.run.help || flags.run.version) {
        print(flags.run.help ? standard_flags_help() : "fzn-bt " BT_VERSION "\n");
        return exit_status::ended;
    }
    FlatZincProtocol protocol(flags.statistics);
    flags.run.result_format = &protocol;
    const int status = solve_command(flags.run);
    if (run::interrupt_signal() != 0) print(protocol.text_after_signal());
    return status;
}

}  // namespace
}  // namespace bt::cli

int main(int argc, char** argv) {
    return bt::cli::run_process(argc, argv, bt::cli::solve_flatzinc);
}
