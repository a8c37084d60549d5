// The tasks of a model, and which of its variables are their times: a start, an end, or a copy of
// one that stands for it on some machine.
#pragma once

#include <optional>
#include <vector>

#include "constraints/search/local/linear_form.hpp"
#include "constraints/search/schedules/schedule_problem.hpp"

namespace bt::cp {

class TimePoints {
public:
    // A signed variable is the event's time plus the shift, wherever the guard is 0.
    struct Point {
        EventId event;
        Amount shift, guard;
    };
    // Where a use of the problem came from.
    struct Member {
        EventId event;
        std::size_t use;
        View present;
    };

    // It gives the problem its resources, its tasks and their choices.
    TimePoints(const CompiledModel& model, const Store& root, ScheduleProblem& problem);

    const Modes& modes() const { return *modes_; }
    const Point* point_of(Var var) const { return points_[var] ? &*points_[var] : nullptr; }
    bool is_known(Var var) const {
        return points_[var] || points_[var ^ 1] || modes_->determines(var);
    }
    const std::vector<Member>& members(std::size_t resource) const { return members_[resource]; }
    EventId add_event(View time);

    // Of the terms that the modes determine, less the limit. Nothing if that may be too large.
    std::optional<Amount> rest_of(const LinearForm& form) const;
    // The other terms.
    std::vector<Term> open_terms(const LinearForm& form) const;

private:
    void read_resources();
    void find_originals();
    void find_modes();
    void add_uses();
    void add_ends();
    void add_end(View end, const Point& start, const Amount& size, Literal condition);

    const CompiledModel& model_;
    const Store& root_;
    ScheduleProblem& problem_;
    std::vector<std::vector<Task>> tasks_;                            // by resource
    std::vector<std::optional<std::pair<View, Literal>>> originals_;  // by variable, and when
    std::optional<Modes> modes_;
    std::vector<std::optional<Point>> points_;  // by signed variable
    std::vector<std::vector<Member>> members_;
};

}  // namespace bt::cp
