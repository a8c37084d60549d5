#include "cli/commands/cluster_launch.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "cli/commands/exit_status.hpp"
#include "cli/config/config.hpp"
#include "cli/config/install_paths.hpp"
#include "cli/config/units.hpp"
#include "cli/output/logging/log.hpp"
#include "run/checkpoint/packing.hpp"
#include "run/cluster/core_sharing.hpp"
#include "run/supervision/signals.hpp"

namespace bt::cli {
namespace {

bool is_set(const char* name) { return std::getenv(name) != nullptr; }

// Every descendant of a task inherits Slurm's variables. It is a rank only if the step offers PMIx.
bool is_rank_of_slurm_step() {
    const char* task = std::getenv("SLURM_TASK_PID");
    return is_set("PMIX_RANK") || (task != nullptr && parse_integer(task) == getpid());
}

std::int64_t launched_processes() {
    if (const char* wanted = std::getenv("BT_MPI");
        wanted != nullptr && std::string_view(wanted) == "off")
        return 1;
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
        if (const char* size = std::getenv(name)) return parse_integer(size).value_or(1);
    }
    const char* tasks = std::getenv("SLURM_STEP_NUM_TASKS");
    return tasks != nullptr && is_rank_of_slurm_step() ? parse_integer(tasks).value_or(1) : 1;
}

// Open MPI aborts as it starts if srun offers it no PMIx, and nothing can be said afterwards. Other
// MPIs need none, so this is no reason to refuse.
void warn_of_srun_without_pmix() {
    if (!is_set("SLURM_STEP_NUM_TASKS") || is_set("OMPI_COMM_WORLD_SIZE") || is_set("PMIX_RANK"))
        return;
    // With another PMI the start may well succeed, so one rank's word is enough.
    const char* rank = std::getenv("PMI_RANK");
    if (rank != nullptr && std::string_view(rank) != "0") return;
    log::warning(
        "srun started these processes without PMIx; if MPI now fails to start, use srun "
        "--mpi=pmix, or set BT_MPI=off to run them apart");
}

Seconds rank_timeout() {
    const char* text = std::getenv("BT_RANK_TIMEOUT");
    const std::optional<Seconds> time = parse_duration(text == nullptr ? "60s" : text);
    if (time >= std::chrono::seconds(1)) return *time;
    throw host::UserFailure(
        fmt::format("BT_RANK_TIMEOUT is '{}'; expected a time of 1s or more, such as 5min", text));
}

ExitReason exit_reason_for_silence(run::Silence silence) {
    return {exit_status::bad_usage,
            fmt::format("rank {} has not answered for {}, so it has died or cannot be reached; "
                        "start the job again, and it resumes if it has a checkpoint",
                        silence.rank, duration_text(silence.time))};
}

void end_without_rank(run::Silence silence) {
    const ExitReason reason = exit_reason_for_silence(silence);
    run::abandon_run({reason.message, reason.status});
    // A search that is under way prints what it has found, and ends the process before this does.
    std::this_thread::sleep_for(std::chrono::seconds(3));
    exit_status::end_process(log_reason(reason));
}

void require_spreadable(const Config& config) {
    if (config.is_one_of_many())
        throw host::UserFailure(
            "a cluster takes one input file, and no sweep; start a job for each, or run them all "
            "in one process");
    if (config.input) require_regular(*config.input, "--input", "a cluster");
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
    const Seconds timeout = rank_timeout();
    warn_of_srun_without_pmix();
    // Globally, for MPI loads parts of its own that need its symbols.
    void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* open_link = library == nullptr ? nullptr : dlsym(library, "bt_open_mpi_link");
    if (open_link == nullptr) give_up(std::string("MPI cannot be loaded: ") + dlerror());
    std::unique_ptr<run::Link> link(reinterpret_cast<decltype(&bt_open_mpi_link)>(open_link)());
    run::install_signal_handlers();  // MPI may have replaced them, as it does when built with UCX
    if (!link) give_up("this MPI does not support threads");
    if (link->size() == 1) give_up("MPI has not joined them (with srun, try --mpi=pmix)");
    auto cluster = std::make_unique<Cluster>(std::move(link));
    cluster->heartbeat_.emplace(cluster->peers_, timeout, end_without_rank);
    system::set_machine_share(run::agree_on_machine_share(cluster->peers()));
    return cluster;
}

std::optional<ExitReason> Cluster::lost_rank() {
    const std::optional<run::Silence> silence = heartbeat_->silent_rank();
    return silence ? std::optional(exit_reason_for_silence(*silence)) : std::nullopt;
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

    heartbeat_.reset();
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
    peers_.broadcast("");  // the others keep up their heartbeats until the leader is done
    heartbeat_.reset();
    link_->finish();
}

}  // namespace bt::cli
