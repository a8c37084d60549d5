// A model made of constraints as state, choices and apply. A choice narrows one variable to an
// interval, and which choices a state has depends on the path to it alone.
#pragma once

#include <bt/constraints/model.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "constraints/search/compiled_model.hpp"
#include "constraints/search/pool.hpp"

namespace bt::cp {

// The choices of a state: intervals of one view, in rising order.
struct DomainSplit {
    View variable;
    std::vector<Range> intervals;

    // Narrows the view to the intervals from the first position to the last.
    bool impose(Store& store, std::size_t first, std::size_t last) const {
        return store.set(variable >= intervals[first].first, Cause{}) &&
               store.set(variable <= intervals[last].second, Cause{});
    }
};

// Any thread may use it.
class ChoiceTree {
public:
    ChoiceTree(const Description& description, bool lists_solutions, MemoryAccount& memory);

    const CompiledModel& model() const { return model_; }
    const Network& network() const { return model_.plain().network; }

    const Solution& root() const { return root_; }
    std::vector<Model::Choice> choices(const Solution& state) const;
    void apply(Solution& state, Model::Choice choice) const;
    std::string print_choice(Model::Choice choice) const;

    static bool is_complete(const Solution& state) { return state.stage_ == Stage::complete; }
    static bool has_failed(const Solution& state) { return state.stage_ == Stage::failed; }
    static std::span<const Value> cells(const Solution& state) { return state.cells_; }

    Solution state_of(const Assignment& solution) const;

    // False, moving the cursor to the end, if a path has no more to fix.
    bool make_split(const Store& store, Cursor& cursor, DomainSplit& split) const;
    // Fixes what is still open, if that can be done. It leaves levels open.
    bool find_completion(Engine& engine) const;

private:
    using Stage = Solution::Stage;

    void settle(Solution& state, Engine& engine) const;

    CompiledModel model_;
    Branching for_paths_;
    std::shared_ptr<const std::vector<View>> stated_views_;  // for a state that is an assignment
    mutable Pool<Engine> engines_;
    Solution root_;

    // For each variable of the network, an output that shows it, and the place there.
    mutable std::once_flag are_names_found_;
    mutable std::vector<std::pair<const Output*, std::size_t>> names_;
};

}  // namespace bt::cp
