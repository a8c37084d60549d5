// Improves the job's best solution, with a local search on each thread.
#pragma once

#include <cstdint>
#include <deque>

#include "search/improve/local_search.hpp"

namespace bt::search {

class Improver {
public:
    explicit Improver(Context& context) : context_(context) {}

    // For about this many nodes on each thread. A later call goes on where this one ended. False if
    // there is no solution to work on.
    bool search(std::uint64_t nodes);

private:
    LocalSearch& local_search(std::size_t number);

    Context& context_;
    std::deque<LocalSearch> searches_;
    std::optional<host::IdRule> id_rule_;
    std::optional<ValuedPath> seed_;
};

}  // namespace bt::search
