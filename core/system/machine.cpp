#include "system/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <mutex>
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

std::mutex peak_mutex;
Clock::time_point peak_stale_at;
Bytes known_peak = 0;

}  // namespace

unsigned usable_cores() {
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    for (const std::string& folder : cgroup_folders("cpu")) {
        long quota = 0;
        long period = 0;
        if (!(std::ifstream(folder + "cpu.max") >> quota >> period)) {
            std::ifstream(folder + "cpu.cfs_quota_us") >> quota;
            std::ifstream(folder + "cpu.cfs_period_us") >> period;
        }
        if (quota > 0 && period > 0) cores = std::min(cores, (quota + period - 1) / period);
    }
    return static_cast<unsigned>(std::max(cores, 1L));
}

unsigned ranks_on_this_machine() {
    for (const char* name :
         {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS", "SLURM_STEP_TASKS_PER_NODE"}) {
        if (const char* number = std::getenv(name))
            return static_cast<unsigned>(
                std::clamp(std::strtol(number, nullptr, 10), 1L, 1L << 20));
    }
    return 1;
}

unsigned own_share_of_cores() {
    const auto online = static_cast<unsigned>(sysconf(_SC_NPROCESSORS_ONLN));
    return std::clamp(online / ranks_on_this_machine(), 1U, usable_cores());
}

Bytes usable_memory() {
    auto bytes = static_cast<Bytes>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    for (const std::string& folder : cgroup_folders("memory")) {
        for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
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
