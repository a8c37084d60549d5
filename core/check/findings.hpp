#pragma once

#include <algorithm>
#include <bt/count.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "host/failure.hpp"
#include "host/model/model.hpp"

namespace bt::check {

struct Fault {
    std::string text;  // what was promised, against what is true
    host::Path path;
    std::optional<host::Path> other_path{};  // of the second state, when it takes two
};

// How often each promise was put to the test.
struct Coverage {
    std::uint64_t states = 0;
    std::uint64_t solved_exactly = 0;
    std::uint64_t solutions = 0;
    std::uint64_t depth = 0;
    std::uint64_t undos = 0;
    std::uint64_t undos_with_leftovers = 0;  // the bytes differed, but nothing that a member shows
    std::uint64_t bounds = 0;
    std::uint64_t tails = 0;
    std::uint64_t key_pairs = 0;
    std::uint64_t dominated_pairs = 0;
    std::uint64_t threaded_states = 0;
    std::uint64_t kernel_subtrees = 0;
    std::uint64_t symmetry_totals = 0;
    std::uint64_t constraint_cases = 0;
    bool whole_tree = false;

    Coverage& operator+=(const Coverage& other) {
        for (const auto tally :
             {&Coverage::states, &Coverage::solved_exactly, &Coverage::solutions, &Coverage::undos,
              &Coverage::undos_with_leftovers, &Coverage::bounds, &Coverage::tails,
              &Coverage::key_pairs, &Coverage::dominated_pairs, &Coverage::threaded_states,
              &Coverage::kernel_subtrees, &Coverage::symmetry_totals,
              &Coverage::constraint_cases}) {
            this->*tally += other.*tally;
        }
        depth = std::max(depth, other.depth);
        whole_tree &= other.whole_tree;
        return *this;
    }
};

struct Findings {
    std::map<std::string, Fault> faults;  // by member: the one with the shortest path
    Coverage coverage;

    void add(const std::string& member, Fault fault) {
        const auto [known, is_new] = faults.try_emplace(member, fault);
        if (!is_new && fault.path.size() < known->second.path.size())
            known->second = std::move(fault);
    }
};

// What lies below a state. Unless it is exact, the truth is at least this.
struct Completions {
    bool exact = true;
    Gain best = no_gain;  // the gain that remains
    Count count{};
    std::uint64_t nodes = 0;  // up to a large limit

    std::string best_text(const host::Model& model) const {
        if (best == no_gain) return "no solution";
        return model.has_objective() ? "a completion worth " + model.value_of(best).text()
                                     : "a solution";
    }
};

}  // namespace bt::check
