#pragma once

#include <cstdint>

#include "search/job/context.hpp"

namespace bt::search {

inline std::uint64_t for_each_thread(const Context& context, std::uint64_t nodes) {
    return nodes / context.resources.cores.total() + 1;
}

// One of the searches that take turns on a job. Each goes on where its last turn ended.
class Part {
public:
    virtual ~Part() = default;

    // Whether it has anything to do just now.
    virtual bool is_ready() = 0;
    // For about this many nodes, on all threads together.
    virtual void take_turn(std::uint64_t nodes) = 0;

    // A guess at how often its work so far must double before it has a proof.
    virtual double doublings_to_proof() const { return out_of_reach; }
    static constexpr double out_of_reach = 64;
};

}  // namespace bt::search
