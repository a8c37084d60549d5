// bt-run replay: calls each member along one path, so that a debugger meets a fault at once.
#include "host/model/replay.hpp"

#include <fmt/format.h>

#include <bt/fields.hpp>
#include <charconv>

#include "cli/commands/command_setup.hpp"
#include "cli/commands/commands.hpp"
#include "host/model/member_walk.hpp"

namespace bt::cli {
namespace {

struct Target {
    std::uint64_t instance = 1;
    host::Path path;
};

Target parse_target(std::string_view text) {
    const auto number = [&](std::string_view word) {
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
        if (error != std::errc{} || end != word.end())
            refuse("replay", quote(word) + " is not a position; write a path as 0,2,1, or as " +
                                 "3:0,2,1 for the third instance");
        return value;
    };
    Target target;
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
        target.instance = number(text.substr(0, colon));
        text.remove_prefix(colon + 1);
    }
    for (const std::string_view word : fields(text)) target.path.push_back(number(word));
    return target;
}

std::string replay(const host::Model& model, const host::Path& path) {
    host::Path reached;
    const host::WhereaboutsQuery whereabouts = [&] { return host::Whereabouts{&model, reached}; };
    const host::WhereaboutsScope scope(&whereabouts);
    host::MemberWalk walk(model, [&](const char* /*member*/, const host::Path& so_far) {
        if (so_far.size() > reached.size()) reached.push_back(so_far.back());
    });
    try {
        try {
            if (walk.follow(path))
                return "no member failed on " + describe_path(model, path) + '\n';
        } catch (const host::PluginFailure& failure) {
            throw failure.at(reached);
        }
    } catch (const host::PluginFailure&) {
        host::rethrow_with_path(model);
    }
    refuse("replay", fmt::format("step {} of the path is not offered, or is not promising",
                                 walk.steps_followed() + 1));
}

}  // namespace

int replay_command(const Flags& flags) {
    const Target target = parse_target(flags.operand());
    CommandSetup setup(flags);
    const Config& config = setup.config();
    if (config.is_one_of_many()) refuse("replay", "it takes one input, and no sweep");
    std::string outcome;
    setup.with_instances(
        config.limits.time, [&](host::Instances& instances, run::Watchdog& watchdog) {
            for (std::uint64_t number = 1;; ++number) {
                const std::optional<host::Instance> instance = instances.next();
                if (!instance)
                    refuse("replay", fmt::format("the input has no instance {}", target.instance));
                if (number != target.instance) continue;
                setup.turn_to_instance(number);
                watchdog.begin(solver::Phase::search);
                outcome = replay(host::Model(*instance, config.model), target.path);
                return;
            }
        });
    setup.output().write_result(0, outcome);
    setup.output().close();
    return exit_status::ended;
}

}  // namespace bt::cli
