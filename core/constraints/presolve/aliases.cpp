// Variables that an equation ties to each other, as x = 5 - y does, become one.
#include <algorithm>
#include <optional>
#include <utility>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/presolve.hpp"

namespace bt::cp {
namespace {

// Disjoint sets of variables, each a view of the one with the narrowest domain.
class AliasSets {
public:
    explicit AliasSets(const Formulation& model)
        : model_(model), parents_(each_variable(model.domains.size())) {}

    View find(View x) {
        while (parents_[x.var >> 1].var >> 1 != x.var >> 1) {
            View& parent = parents_[x.var >> 1];
            parent = step(parent);
            x = step(x);
        }
        return x;
    }

    // False if it leaves the equation to a propagator, as it does one that cannot hold.
    bool unite(View x, View y) {
        x = find(x);
        y = find(y);
        if (x.var >> 1 == y.var >> 1) return x == y;
        if (std::pair(width(x), x.var) < std::pair(width(y), y.var)) std::swap(x, y);
        if ((x.var & 1) != 0) {
            x = -x;
            y = -y;
        }
        y = y - x.offset;
        const auto [least, most] = model_.bounds_of(y);
        const Range own = model_.domains[x.var >> 1];
        if (most < own.first || least > own.second || magnitude(y.offset) > largest_value / 1024)
            return false;
        offsets_ += magnitude(y.offset);
        if (offsets_ > largest_value) return false;
        parents_[x.var >> 1] = y;
        return true;
    }

private:
    View step(View x) const { return substituted(x, parents_); }
    Value width(View x) const {
        const auto [least, most] = model_.domains[x.var >> 1];
        return most - least;
    }

    const Formulation& model_;
    std::vector<View> parents_;
    Wide offsets_ = 0;  // their sum bounds the offset of any view
};

// The two sides, if it equates two views.
std::optional<std::pair<View, View>> sides_of(const Statement& statement) {
    const Comparison* equation = equation_in(statement);
    if (equation == nullptr || equation->addends.size() != 2 ||
        clamped(equation->limit) != equation->limit)
        return std::nullopt;
    const auto [a, x] = equation->addends[0];
    const auto [b, y] = equation->addends[1];
    if (magnitude(Wide{a}) != 1 || magnitude(Wide{b}) != 1) return std::nullopt;
    return std::pair(a > 0 ? x : -x, (b > 0 ? -y : y) + equation->limit);
}

}  // namespace

void merge_aliases(PresolvedModel& model) {
    AliasSets sets(model);
    const auto merges = [&](const Statement& statement) {
        const auto sides = sides_of(statement);
        return sides && sets.unite(sides->first, sides->second);
    };
    if (std::erase_if(model.statements, merges) == 0) return;

    std::vector<View> views(model.domains.size());
    std::vector<Range> domains;
    for (Var index = 0; index < views.size(); ++index) {
        if (sets.find({2 * index}).var != 2 * index) continue;
        views[index] = {static_cast<Var>(2 * domains.size())};
        domains.push_back(model.domains[index]);
    }
    for (Var index = 0; index < views.size(); ++index) {
        const View x = views[index] = substituted(sets.find({2 * index}), views);
        const auto [least, most] = model.domains[index];
        const Range own = (x.var & 1) != 0 ? Range{x.offset - most, x.offset - least}
                                           : Range{least - x.offset, most - x.offset};
        Range& domain = domains[x.var >> 1];
        if (own.first > domain.second || own.second < domain.first) {
            model.refute();
        } else {
            domain = {std::max(domain.first, own.first), std::min(domain.second, own.second)};
        }
    }
    model.substitute(std::move(views), std::move(domains));
}

}  // namespace bt::cp
