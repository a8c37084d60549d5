// What a builder adds under a guard holds only if that literal does.
#include "constraints/engine/builder.hpp"
#include "constraints/engine/store.hpp"

namespace bt::cp {
namespace {

class Guarded final : public Propagator {
public:
    Guarded(std::unique_ptr<Propagator> inner, Literal guard)
        : inner_(std::move(inner)), guard_(guard) {}

    bool propagate(Store& store) const override {
        if (!store.is_true(guard_)) return true;
        const Store::Premise premise(store, guard_);
        return inner_->propagate(store);
    }

    void explain(Explanation& why, Literal literal, std::uint32_t detail) const override {
        why.add(guard_);
        inner_->explain(why, literal, detail);
    }

    std::optional<Inference> inference_behind(const Store& store,
                                              std::uint32_t detail) const override {
        std::optional<Inference> inference = inner_->inference_behind(store, detail);
        if (inference) inference->conditions.push_back(guard_);
        return inference;
    }

private:
    std::unique_ptr<Propagator> inner_;
    Literal guard_;
};

}  // namespace

View Builder::new_copy(View x) {
    const View copy = new_integer(min(x), max(x));
    const std::span<const Range> gaps = gaps_of(x.var);
    exclude(copy, std::vector(gaps.begin(), gaps.end()));
    return copy;
}

void Builder::guarded_by(Literal guard, const std::function<void()>& post) {
    assert(!is_guarded() && !is_true(guard) && !is_false(guard));
    const std::size_t differing_before = differing.size();
    guard_ = guard;
    bool can_hold = true;
    try {
        post();
    } catch (const Contradiction&) {
        can_hold = false;
    }
    guard_ = always;
    guarded_equalities_.clear();
    differing.resize(differing_before);
    if (!can_hold) require(~guard);
}

void Builder::add(std::unique_ptr<Propagator> propagator, Traits traits) {
    grow(200);
    if (is_guarded()) propagator = std::make_unique<Guarded>(std::move(propagator), guard_);
    network_.propagators.push_back({std::move(propagator), traits, source_});
    on_true(guard_);
}

}  // namespace bt::cp
