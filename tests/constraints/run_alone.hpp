// Runs one of the searches that learn, with no host.
#pragma once

#include <gtest/gtest.h>

#include <map>

#include "constraints/model/assignment.hpp"
#include "constraints/search/local/local_search.hpp"

namespace bt::cp::testing {

struct Outcome {
    Gain best = no_gain, ceiling = unlimited;
    bool has_ended = false;
    std::vector<cp::Assignment> solutions;
    std::map<std::string_view, std::size_t> found;  // cores, and the cuts of each family
};

inline Description description_of(Formulation model) {
    Description description;
    static_cast<Formulation&>(description) = std::move(model);
    for (Statement& statement : description.statements) {
        statement.source = static_cast<Source>(description.notes.size());
        description.notes.emplace_back();
    }
    return description;
}

// Until the search ends, has the gain, or has done the work.
template <class Search>
Outcome run_alone(const Description& description, std::uint64_t work, Gain enough = unlimited,
                  const cp::Assignment* incumbent = nullptr, std::uint64_t stream = 0) {
    MemoryAccount memory;
    const CompiledModel model(description, false, std::vector(description.statements.size(), true),
                              memory);
    Outcome outcome;
    if constexpr (requires { Search::weight_for(model); }) {
        if (Search::weight_for(model) == 0) return outcome;
    }
    const bt_shared shared{no_gain, 0};
    Search search(std::derived_from<Search, LocalSearch> ? model : model.reduced(),
                  {sizeof(bt_search_setup), true, 1, stream, &shared});
    if (incumbent != nullptr) search.guide(model.layout().write(*incumbent));
    for (std::uint64_t done = 0; done < work && outcome.best < enough;) {
        bt_slice slice{sizeof slice, 20'000, UINT64_MAX, SIZE_MAX, unlimited, 0, 0};
        bt_tally tally{};
        const std::uint32_t event = search.run(slice, tally);
        outcome.ceiling = std::min(outcome.ceiling, slice.ceiling);
        outcome.has_ended = event == BT_DIVE_FINISHED;
        if (outcome.has_ended) break;
        done += tally.work;
        if (event != BT_DIVE_SOLUTION) continue;
        EXPECT_LT(std::exchange(outcome.best, tally.gain), tally.gain);
        EXPECT_EQ(fault_in(outcome.solutions.emplace_back(model.assignment_in(search.solution())),
                           description),
                  "");
    }
    outcome.found["core"] = search.solver().effort().cores;
    const Relaxation* relaxation = search.solver().relaxation();
    for (std::size_t family = 0; relaxation != nullptr && family < cut_families.size(); ++family)
        outcome.found[cut_families[family].name] = relaxation->cuts_found(family);
    return outcome;
}

template <class Search, class... Rest>
Outcome run_alone(const Model& stated, std::uint64_t work, Rest... rest) {
    return run_alone<Search>(stated.description(), work, rest...);
}

}  // namespace bt::cp::testing
