#include "cli/commands/fault_location.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <memory>

#include "cli/report/side_process.hpp"
#include "host/model/member_walk.hpp"
#include "host/model/replay.hpp"
#include "run/supervision/signals.hpp"

namespace bt::cli {
namespace {

constexpr Bytes side_memory = Bytes{1} << 30;
// A call that lasts this long is taken for the one that does not return.
constexpr Seconds long_call{0.2};

// The call that the copy is making, in memory that this process shares with it.
struct LastCall {
    const host::Model* model;
    const char* member;
    std::size_t depth;
    std::array<std::uint64_t, 1 << 22> positions;

    void set(const host::Path& path) {
        depth = std::min(path.size(), positions.size());
        std::copy_n(path.begin(), depth, positions.begin());
    }
    host::Path path() const { return {positions.data(), positions.data() + depth}; }
};

struct OutOfTime {};

// Nearest first. A kernel's recursion may have gone up to 96 levels below the path that is known.
void call_members_near(const host::Whereabouts& place, const host::MemberWalk::Announce& announce) {
    host::MemberWalk walk(*place.model, announce, place.level);
    walk.follow(place.path);
    for (std::size_t height = 1; height <= 128; height *= 2) {
        for (host::Path path = place.path; place.path.size() - path.size() < 3; path.pop_back()) {
            // The last position may be that of a choice that is yet to be taken.
            const std::uint64_t from =
                path.size() < place.path.size() ? place.path[path.size()] : 0;
            walk.follow(path);
            walk.search_below(height, from == UINT64_MAX ? 0 : from);
            if (path.empty()) break;
        }
        if (height == 1) walk.follow(place.path, 1);
    }
}

void look_for_fault(const host::WhereaboutsQuery& query, Seconds time, LastCall& last) {
    host::Whereabouts place = query();
    if (place.model->has_own_branching()) return;
    last.model = place.model;
    const Clock::time_point end = Clock::now() + on_the_clock(time);
    try {
        call_members_near(place, [&](const char* member, const host::Path& path) {
            if (Clock::now() >= end) throw OutOfTime{};
            last.member = member;
            last.depth = std::min(path.size(), last.positions.size());
            if (last.depth != 0) last.positions.at(last.depth - 1) = path[last.depth - 1];
        });
    } catch (const OutOfTime&) {  // NOLINT(bugprone-empty-catch)
    }
    last.member = nullptr;
    if (!place.path.empty() && place.path.back() == UINT64_MAX) place.path.pop_back();
    last.set(place.path);
}

}  // namespace

std::optional<FaultLocation> locate_fault(bool has_crashed) {
    const host::WhereaboutsQuery* query = run::whereabouts_of_stuck_thread();
    if (query == nullptr) return std::nullopt;
    void* memory = mmap(nullptr, sizeof(LastCall), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) return std::nullopt;
    const auto unmap = [](LastCall* shared) { munmap(shared, sizeof *shared); };
    const std::unique_ptr<LastCall, decltype(unmap)> last(static_cast<LastCall*>(memory), unmap);

    const Seconds time{has_crashed ? 1.5 : 0.1};
    SideProcess(time + long_call, side_memory, [&](const SideProcess::Send& /*send*/) {
        look_for_fault(*query, time, *last);
    }).collect();
    if (last->model == nullptr) return std::nullopt;

    FaultLocation found{last->member == nullptr ? "" : last->member, last->path(), ""};
    found.words = SideProcess(long_call, side_memory,
                              [&](const SideProcess::Send& send) {
                                  send("words", host::describe_path(found.path));
                                  send("words", host::describe_path(*last->model, found.path));
                              })
                      .collect()
                      .texts["words"];
    return found;
}

}  // namespace bt::cli
