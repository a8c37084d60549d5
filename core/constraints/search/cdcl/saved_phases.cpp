#include "constraints/search/cdcl/saved_phases.hpp"

#include <algorithm>

namespace bt::cp {

SavedPhases::SavedPhases(const Engine& engine, const Branching& branching) : engine_(engine) {
    for (Var var = 0; var < 2 * engine_.network().variables; var += 2)
        saved_.push_back(engine.min({var}));
    if (engine_.network().failure) return;
    for (const Phase& phase : branching.phases()) {
        for (const View x : phase.variables) {
            const bool is_falling = phase.first == Try::max || phase.first == Try::upper_half;
            save(x, is_falling ? engine.max(x) : engine.min(x));
        }
    }
    // Where there is no real bound, small numbers come first.
    for (Var var = 0; var < 2 * engine_.network().variables; var += 2) {
        if (magnitude(saved_[var >> 1]) > Value{1} << 30)
            saved_[var >> 1] = std::clamp<Value>(0, engine.min({var}), engine.max({var}));
    }
}

Value SavedPhases::best(View x) const {
    const LazyEquality* lazy = engine_.lazy_equality(x.var);
    if (lazy == nullptr) return value_in(best_, x);
    const Value is_equal = value_in(best_, {lazy->var}) == lazy->value ? 1 : 0;
    return x.offset + ((x.var & 1) != 0 ? -is_equal : is_equal);
}

void SavedPhases::move_within(std::span<const Change> changes, std::vector<Value>& values) const {
    values.resize(engine_.variables());
    for (const Change& change : changes) {
        Value& value = values[change.var >> 1];
        value =
            (change.var & 1) == 0 ? std::max(value, change.bound) : std::min(value, -change.bound);
    }
}

void SavedPhases::offer_target(std::span<const Change> trail) {
    if (trail.size() <= target_length_) return;
    if (target_length_ == 0) target_ = saved_;
    target_length_ = trail.size();
    move_within(trail, target_);
}

void SavedPhases::take_best(std::span<const Value> bounds) {
    best_ = saved_;
    best_.resize(engine_.network().variables);
    const auto given = static_cast<Var>(bounds.size());
    for (Var var = 0; var < given; var += 2) best_[var >> 1] = bounds[var];
    if (given == 2 * engine_.network().variables) return;
    const auto make_true = [&](Literal literal) {
        if (literal.var >= given)
            best_[literal.var >> 1] = (literal.var & 1) != 0 ? -literal.bound : literal.bound;
    };
    for (Var var = 0; var < given; ++var) {
        for (const Edge& edge : engine_.network().edges[var]) {
            if (edge.to < given && bounds[edge.to] < bounds[var] + edge.gap)
                make_true(~edge.condition());
        }
        const ValueSet& values = engine_.network().value_sets[var >> 1];
        if ((var & 1) != 0 || values.first_equality == 0) continue;
        for (std::uint32_t place = 0; place < values.width; ++place) {
            const Literal equality =
                truth_of(engine_.network().equalities[values.first_equality + place]);
            make_true(values.base + place == bounds[var] ? equality : ~equality);
        }
    }
}

}  // namespace bt::cp
