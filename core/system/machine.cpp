#include "system/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace bt::system {
namespace {

// The process's cgroup and those above it, since a limit on any of them holds. Version 2 has one
// hierarchy, and version 1 has one for each controller.
std::vector<std::string> cgroup_folders(const std::string& controller) {
    std::vector<std::string> folders;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const std::size_t first = line.find(':') + 1;
        const std::size_t second = line.find(':', first);
        const std::string controllers = line.substr(first, second - first);
        if (!controllers.empty() &&
            (',' + controllers + ',').find(',' + controller + ',') == std::string::npos)
            continue;
        for (std::string path = line.substr(second + 1);; path.resize(path.rfind('/'))) {
            folders.push_back(("/sys/fs/cgroup/" + controllers).append(path).append("/"));
            if (path.find('/') == std::string::npos) break;
        }
    }
    return folders;
}

Bytes status_field(const std::string& name) {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;
         status.ignore(std::numeric_limits<std::streamsize>::max(), '\n')) {
        if (Bytes kibibytes = 0; word == name && status >> kibibytes) return kibibytes * 1024;
    }
    return 0;
}

// How many cores' worth of time the cgroups allow.
unsigned cores_by_quota() {
    long cores = std::numeric_limits<int>::max();
    for (const std::string& folder : cgroup_folders("cpu")) {
        long quota = 0;
        long period = 0;
        if (!(std::ifstream(folder + "cpu.max") >> quota >> period)) {
            std::ifstream(folder + "cpu.cfs_quota_us") >> quota;
            std::ifstream(folder + "cpu.cfs_period_us") >> period;
        }
        if (quota > 0 && period > 0) cores = std::min(cores, (quota + period - 1) / period);
    }
    return static_cast<unsigned>(cores);
}

unsigned online_cores() {
    return static_cast<unsigned>(std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L));
}

// Slurm lists the tasks of each node in turn: "2(x3),1" is three nodes with two, then one with one.
long tasks_on_node(const char* list, long node) {
    for (char* end = nullptr;; list = end + 1) {
        const long tasks = std::strtol(list, &end, 10);
        const bool repeats = end[0] == '(' && end[1] == 'x';
        const long nodes = repeats ? std::max(std::strtol(end + 2, &end, 10), 1L) : 1;
        if (*end == ')') ++end;
        if (node < nodes || *end != ',') return tasks;
        node -= nodes;
    }
}

long ranks_by_launcher() {
    for (const char* name : {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS"}) {
        if (const char* number = std::getenv(name)) return std::strtol(number, nullptr, 10);
    }
    const char* list = std::getenv("SLURM_STEP_TASKS_PER_NODE");
    const char* node = std::getenv("SLURM_NODEID");
    if (list == nullptr) return 1;
    return tasks_on_node(list, node == nullptr ? 0 : std::strtol(node, nullptr, 10));
}

std::optional<MachineShare> agreed_share;

std::mutex peak_mutex;
Clock::time_point peak_stale_at;
Bytes known_peak = 0;

}  // namespace

std::vector<unsigned> allowed_cores() {
    cpu_set_t allowed;
    const bool is_known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    const unsigned end = is_known ? CPU_SETSIZE : online_cores();
    std::vector<unsigned> cores;
    for (unsigned core = 0; core < end; ++core) {
        if (!is_known || CPU_ISSET(core, &allowed)) cores.push_back(core);
    }
    return cores;
}

unsigned usable_cores() {
    return std::clamp(static_cast<unsigned>(allowed_cores().size()), 1U, cores_by_quota());
}

void set_machine_share(MachineShare share) { agreed_share = share; }

unsigned ranks_on_this_machine() {
    if (agreed_share) return agreed_share->ranks;
    return static_cast<unsigned>(std::clamp(ranks_by_launcher(), 1L, 1L << 20));
}

unsigned own_share_of_cores() {
    const unsigned ranks = ranks_on_this_machine();
    const unsigned cores = agreed_share ? agreed_share->cores : online_cores() / ranks;
    return std::clamp(std::min(cores, cores_by_quota() / ranks), 1U, usable_cores());
}

Bytes usable_memory() {
    auto bytes = static_cast<Bytes>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    for (const std::string& folder : cgroup_folders("memory")) {
        for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
            if (Bytes limit = 0; std::ifstream(folder + file) >> limit)
                bytes = std::min(bytes, limit);
        }
    }
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        if (rlimit limit{}; getrlimit(resource, &limit) == 0)
            bytes = std::min<Bytes>(bytes, limit.rlim_cur);
    }
    return bytes;
}

Bytes own_share_of_memory() { return usable_memory() / 2 / ranks_on_this_machine(); }

Bytes resident_memory() {
    Bytes total = 0;
    Bytes resident = 0;
    std::ifstream("/proc/self/statm") >> total >> resident;
    return resident * static_cast<Bytes>(sysconf(_SC_PAGESIZE));
}

Bytes data_memory() { return status_field("VmData:"); }

// Not getrusage, whose peak includes the program that started this one.
Bytes peak_memory() {
    const std::scoped_lock lock(peak_mutex);
    if (const auto now = Clock::now(); now >= peak_stale_at) {
        known_peak = status_field("VmHWM:");
        peak_stale_at = now + std::chrono::milliseconds(10);
    }
    return known_peak;
}

void forget_peak_memory() {
    const std::scoped_lock lock(peak_mutex);
    std::ofstream("/proc/self/clear_refs") << 5;
    peak_stale_at = {};
}

}  // namespace bt::system
