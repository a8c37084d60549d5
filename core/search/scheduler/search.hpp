#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "search/job/context.hpp"

namespace bt::search {

// Work is counted in nodes of a plugin with a small state. A search that propagates reports finer
// units, of which this many take as long as one such node.
inline constexpr std::uint64_t work_of_a_node = 40;

inline std::uint64_t for_each_thread(const Context& context, std::uint64_t nodes) {
    return nodes / context.resources.cores.total() + 1;
}

// What a turn has done.
struct Turn {
    std::uint64_t nodes = 0, work = 0;
    bool has_found = false;  // a better solution
    bool has_paid = false;   // it was worth its time, even if it found none
};

// One of the searches that take turns on a job. Each goes on where its last turn ended.
class Search {
public:
    virtual ~Search() = default;

    // For the log, after "by". The text lives as long as the program.
    virtual const char* name() const = 0;
    // Whether it has anything to do just now.
    virtual bool is_ready() = 0;
    // For about this many nodes, on all threads together.
    virtual void run(std::uint64_t nodes) = 0;
    // After its last turn.
    virtual void finish() {}

    // Whether its last turn was worth its time, even if it found no better solution.
    virtual bool has_paid() const { return false; }
    // The part of its most weight, or of its proof weight, that it earns with nothing to show.
    virtual double promise() const { return 0; }
    // A guess at how often its work so far must double before it has a proof.
    virtual double doublings_to_proof() const { return out_of_reach; }

    static constexpr double out_of_reach = 64;
};

// A search that runs beside others, as *streams* of one thread each. Different streams may have
// their turns at once, and meanwhile any thread may call its other members.
class StreamedSearch : public Search {
public:
    virtual std::size_t most_streams() const = 0;
    // For about this many nodes, or until it is cut short.
    virtual Turn run_stream(std::size_t stream, std::uint64_t nodes,
                            const std::atomic<bool>& is_cut_short) = 0;

    void run(std::uint64_t nodes) final { run_stream(0, nodes, false); }
};

}  // namespace bt::search
