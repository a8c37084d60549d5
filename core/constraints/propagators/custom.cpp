// Runs a user's constraint as a propagator.
#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

class CustomPropagator final : public Propagator {
public:
    CustomPropagator(std::shared_ptr<const CustomConstraint> constraint,
                     std::span<const View> views)
        : constraint_(std::move(constraint)), views_(views.begin(), views.end()) {
        const Ints variables = constraint_->variables();
        if (variables.size() != views.size()) complain("changes its list of variables");
        names_.push_back({0, constant(0), 0});
        for (std::size_t index = 0; index < views.size(); ++index) {
            const auto [id, offset] = variables[index];
            if (id < 2) continue;
            names_.push_back((id & 1) == 0 ? Name{id / 2, views[index], -Wide{offset}}
                                           : Name{id / 2, -views[index], offset});
        }
        std::ranges::sort(names_, {}, &Name::variable);
    }

    bool propagate(Store& store) const override {
        StoreDomains domains(*this, store);
        const bool holds = constraint_->propagate(domains);
        if (domains.has_failed()) return false;
        if (!holds) return domains.fail();
        const std::span<Value> values = store.scratch<Value>(0, views_.size());
        for (std::size_t index = 0; index < views_.size(); ++index) {
            if (!store.is_fixed(views_[index])) return true;
            values[index] = store.min(views_[index]);
        }
        return constraint_->holds(values) || domains.fail();
    }

private:
    // The user's variable is view + shift.
    struct Name {
        std::uint32_t variable;
        View view;
        Wide shift;
    };

    class StoreDomains final : public Domains {
    public:
        StoreDomains(const CustomPropagator& owner, Store& store) : owner_(owner), store_(store) {}

        Value min(Int x) const override {
            const Name name = owner_.name_of(x);
            return static_cast<Value>(store_.min(name.view) + name.shift);
        }
        Value max(Int x) const override {
            const Name name = owner_.name_of(x);
            return static_cast<Value>(store_.max(name.view) + name.shift);
        }
        bool contains(Int x, Value value) const override { return !is_true(other_than(x, value)); }

        bool conclude(Fact fact, const Reason& reason) override {
            if (has_failed_) return false;
            if (reason && !std::ranges::all_of(*reason, [&](Fact one) { return is_true(one); }))
                owner_.complain("gave a reason that is not true");
            has_failed_ = !enforce(fact, [&](Explanation& why) {
                if (reason) {
                    for (const Fact one : *reason) add(why, one);
                } else {
                    for (const View x : owner_.views_) why.add_domain(x);
                }
            });
            return !has_failed_;
        }

        bool has_failed() const { return has_failed_; }

    private:
        std::pair<View, Value> translated(Fact fact) const {
            const Name name = owner_.name_of(fact.variable);
            return {name.view, clamped(fact.value - name.shift)};
        }

        bool is_true(Fact fact) const {
            const auto [x, value] = translated(fact);
            if (fact.relation == Fact::Relation::not_equal) return !store_.contains(x, value);
            return (fact.relation == Fact::Relation::at_most || store_.min(x) >= value) &&
                   (fact.relation == Fact::Relation::at_least || store_.max(x) <= value);
        }

        void add(Explanation& why, Fact fact) const {
            const auto [x, value] = translated(fact);
            switch (fact.relation) {
                case Fact::Relation::at_least: return why.add(x >= value);
                case Fact::Relation::at_most: return why.add(x <= value);
                case Fact::Relation::equal: return why.add_equal(x, value);
                case Fact::Relation::not_equal: return why.add_not_equal(x, value);
            }
        }

        template <class Why>
        bool enforce(Fact fact, const Why& why) {
            const auto [x, value] = translated(fact);
            if (fact.relation == Fact::Relation::equal) return store_.assign(x, value, why);
            if (fact.relation == Fact::Relation::not_equal) return store_.remove(x, value, why);
            return store_.set(fact.relation == Fact::Relation::at_least ? x >= value : x <= value,
                              why);
        }

        const CustomPropagator& owner_;
        Store& store_;
        bool has_failed_ = false;
    };

    [[noreturn]] void complain(const char* fault) const {
        throw std::logic_error("the constraint '" + constraint_->name() + "' " + fault);
    }

    Name name_of(Int x) const {
        const auto name = std::ranges::lower_bound(names_, x.id / 2, {}, &Name::variable);
        if (name == names_.end() || name->variable != x.id / 2)
            complain("used a variable that is not one of its own");
        if ((x.id & 1) == 0) return {name->variable, name->view, x.offset + name->shift};
        return {name->variable, -name->view, x.offset - name->shift};
    }

    std::shared_ptr<const CustomConstraint> constraint_;
    std::vector<View> views_;
    std::vector<Name> names_;
};

}  // namespace

void Custom::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    for (const View x : variables) builder.enumerate(x, 1024);
    builder.add(std::make_unique<CustomPropagator>(constraint, variables),
                {Priority::slow, 20 + 10 * variables.size()});
    for (const View x : variables) builder.on_domain(x);
}

}  // namespace bt::cp
