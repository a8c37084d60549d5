// At most one of some Booleans is true.
#include "constraints/propagators/arithmetic/at_most_one.hpp"

#include <algorithm>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

class OnlyOne final : public Propagator {
public:
    OnlyOne(std::vector<Literal> literals, Cell chosen)
        : literals_(std::move(literals)), chosen_(chosen) {}

    bool propagate(Store& store) const override {
        if (store.cell(chosen_) >= 0) return true;
        const auto one =
            std::ranges::find_if(literals_, [&](Literal l) { return store.is_true(l); });
        if (one == literals_.end()) return true;
        const Value index = one - literals_.begin();
        store.set_cell(chosen_, index);
        return std::ranges::all_of(literals_, [&](const Literal& other) {
            return &other == &*one || store.set(~other, Lazily(as_index(index)));
        });
    }

    void explain(Explanation& why, Literal /*literal*/, std::uint32_t index) const override {
        why.add(literals_[index]);
    }

private:
    std::vector<Literal> literals_;
    Cell chosen_;
};

std::vector<Literal> truths_of(std::span<const View> booleans) {
    std::vector<Literal> literals;
    literals.reserve(booleans.size());
    for (const View b : booleans) literals.push_back(b >= 1);
    return literals;
}

Linear count_of(std::span<const View> booleans) {
    Linear count({}, 1);
    for (const View b : booleans) count.add(1, b);
    return count;
}

Cell add_only_one(Builder& builder, std::span<const View> booleans) {
    const Cell chosen = builder.new_cells(1, -1);
    builder.add(std::make_unique<OnlyOne>(truths_of(booleans), chosen),
                {Priority::constant, 2 + booleans.size() / 2});
    for (const View b : booleans) builder.on_min(b);
    if (!builder.keeps_rows()) return chosen;
    Linear count = count_of(booleans);
    count.normalize(builder);
    builder.add_row(count.terms, std::nullopt, count.limit);
    return chosen;
}

}  // namespace

void post_at_most_one(Builder& builder, std::span<const View> booleans, bool needs_one) {
    if (needs_one) builder.clause(truths_of(booleans));
    std::vector<View> open(booleans.begin(), booleans.end());
    std::erase_if(open, [&](View b) { return builder.max(b) == 0; });
    if (open.size() <= 2 || std::ranges::any_of(open, [&](View b) { return builder.is_fixed(b); }))
        return post_at_most(builder, count_of(open));
    add_only_one(builder, open);
}

Cell post_choice(Builder& builder, std::span<const View> booleans) {
    builder.clause(truths_of(booleans));
    return add_only_one(builder, booleans);
}

void AtMostOne::post(Builder& builder, const Enforcement& enforcement) const {
    if (builder.is_true(enforcement.condition))
        return post_at_most_one(builder, booleans, needs_one);
    post_at_most(builder, count_of(booleans), enforcement.condition);
    if (!needs_one) return;
    std::vector<Literal> literals = truths_of(booleans);
    literals.push_back(~enforcement.condition);
    builder.clause(std::move(literals));
}

}  // namespace bt::cp
