#include "cli/commands/cluster_launch.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "cli/commands/exit_status.hpp"
#include "cli/config/config_fingerprint.hpp"
#include "cli/config/install_paths.hpp"
#include "cli/output/log.hpp"
#include "run/checkpoint/packing.hpp"

namespace bt::cli {
namespace {

std::int64_t launched_processes() {
    if (const char* wanted = std::getenv("BT_MPI");
        wanted != nullptr && std::string_view(wanted) == "off")
        return 1;
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
        if (const char* size = std::getenv(name)) return parse_integer(size).value_or(1);
    }
    return 1;
}

void require_spreadable(const Config& config) {
    require_regular_input(config, "--input", "a cluster");
    if (config.pause) refuse("--pause", "it cannot be used on a cluster");
    if (config.trace_steps != 0) refuse("--trace", "it cannot be used on a cluster");
    if (config.strategy->dives) return;
    throw host::UserFailure(
        fmt::format("strategy '{}' cannot be spread over ranks; use {}", config.strategy->name,
                    host::alternatives(search::names_of_strategies_that_dive())));
}

run::Fingerprint fingerprint_of_rank(const Config& config) {
    run::Fingerprint facts = fingerprint_of(config);
    facts.push_back({"the plugin", run::contents_of(config.plugin_file)});
    facts.push_back({"the strategy", std::string(config.strategy->name)});
    facts.push_back({"the version of bt", BT_VERSION});
    return facts;
}

}  // namespace

std::unique_ptr<Cluster> Cluster::join() {
    const std::int64_t launched = launched_processes();
    if (launched <= 1) return nullptr;
    const auto give_up = [&](std::string_view reason) {
        throw host::UserFailure(fmt::format(
            "a launcher started {} processes, but {}; to run them apart, set BT_MPI=off", launched,
            reason));
    };
    const std::filesystem::path file = prefix() / "lib/bt/mpi-link.so";
    if (!std::filesystem::exists(file)) give_up("this bt was built without MPI");
    // Globally, for MPI loads parts of its own that need its symbols.
    void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* open_link = library == nullptr ? nullptr : dlsym(library, "bt_open_mpi_link");
    if (open_link == nullptr) give_up(std::string("MPI cannot be loaded: ") + dlerror());
    std::unique_ptr<run::Link> link(reinterpret_cast<decltype(&bt_open_mpi_link)>(open_link)());
    if (!link) give_up("this MPI does not support threads");
    if (link->size() == 1) give_up("MPI has not joined them (with srun, try --mpi=pmix)");
    return std::make_unique<Cluster>(std::move(link));
}

bool Cluster::agree(const Config* config, std::exception_ptr failure) {
    run::Fingerprint own;
    try {
        if (failure) std::rethrow_exception(failure);
        require_spreadable(*config);
        own = fingerprint_of_rank(*config);
    } catch (...) {
        failure = std::current_exception();
    }
    const auto leaders = run::unpack<run::Fingerprint>(peers_.broadcast(run::pack(own)));
    std::string objection;
    if (failure) {
        objection = exit_reason_for(failure).message;
    } else if (const auto different = difference(own, leaders)) {
        objection = "it differs from rank 0: " + *different;
    }
    const std::vector<std::string> objections = peers_.gather(objection);
    const auto first = std::ranges::find_if_not(objections, &std::string::empty);
    if (peers_.broadcast(first == objections.end() ? "" : "no").empty()) return true;

    link_->finish();
    if (!peers_.leads()) return false;
    if (failure) std::rethrow_exception(failure);
    throw host::UserFailure(fmt::format("rank {}: {}", first - objections.begin(), *first));
}

void Cluster::finish() {
    std::string counts;
    for (const std::string& count : peers_.gather(std::to_string(peers_.messages())))
        counts += ' ' + count;
    if (peers_.leads()) log::debug("messages by rank:" + counts);
    link_->finish();
}

}  // namespace bt::cli
