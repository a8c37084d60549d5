#include "constraints/search/local/linear_form.hpp"

#include <algorithm>
#include <cmath>

namespace bt::cp {
namespace {

bool visit_form(const Comparison& sum, Literal condition, const Store& root,
                const FormVisitor& visit) {
    constexpr double largest_sum = 4e18;
    const auto size_of = [](Value value) { return std::abs(static_cast<double>(value)); };
    if (root.is_false(condition)) return true;
    double size = size_of(sum.limit);
    for (const auto& [coefficient, x] : sum.addends)
        size += size_of(coefficient) * (size_of(x.offset) + std::max(size_of(root.min({x.var})),
                                                                     size_of(root.max({x.var}))));
    if (size > largest_sum) return false;
    LinearForm form{{}, sum.relation, sum.limit, root.is_true(condition) ? always : condition};
    form.terms.reserve(sum.addends.size());
    for (const auto& [coefficient, x] : sum.addends) {
        form.limit -= coefficient * (root.is_fixed(x) ? root.min(x) : x.offset);
        if (!root.is_fixed(x) && coefficient != 0)
            form.terms.push_back({magnitude(coefficient), x.var ^ (coefficient < 0 ? 1U : 0U)});
    }
    const auto [least, most] = form.range_in(root);
    const bool always_holds = sum.relation == Relation::at_most ? most <= form.limit
                              : sum.relation == Relation::equal
                                  ? least == form.limit && most == form.limit
                                  : least > form.limit || most < form.limit;
    if (!always_holds) visit(form);
    return true;
}

Comparison count_of(std::span<const View> booleans, Value sign, Relation relation, Value limit) {
    Comparison sum{{}, relation, limit};
    sum.addends.reserve(booleans.size());
    for (const View b : booleans) sum.addends.push_back({sign, b});
    return sum;
}

bool visit_form(const AnyOrAll& kind, Literal condition, const Store& root,
                const FormVisitor& visit) {
    const std::size_t size = kind.is_any ? kind.booleans.size() : 1;
    for (std::size_t part = 0; part < (kind.is_any ? 1 : kind.booleans.size()); ++part)
        visit_form(
            count_of(std::span(kind.booleans).subspan(part, size), -1, Relation::at_most, -1),
            condition, root, visit);
    return true;
}

bool visit_form(const AtMostOne& kind, Literal condition, const Store& root,
                const FormVisitor& visit) {
    return visit_form(
        count_of(kind.booleans, 1, kind.needs_one ? Relation::equal : Relation::at_most, 1),
        condition, root, visit);
}

}  // namespace

Range LinearForm::range_in(const Store& root) const {
    Range range;
    for (const auto [coefficient, var] : terms) {
        range.first += coefficient * root.min({var});
        range.second += coefficient * root.max({var});
    }
    return range;
}

void LinearForm::change_signs() {
    limit = -limit;
    for (Term& term : terms) term.var ^= 1;
}

bool LinearForm::is_exactly_one(const Store& root) const {
    return relation == Relation::equal && condition == always &&
           range_in(root) == Range{limit - 1, limit - 1 + std::ssize(terms)} &&
           std::ranges::all_of(terms, [](Term term) { return term.coefficient == 1; });
}

bool for_each_form(const Statement& statement, const Store& root, const FormVisitor& visit) {
    const Literal condition = statement.enforcement.condition;
    const auto of_kind = [&]<class Kind>(const Kind& kind) {
        if constexpr (requires { visit_form(kind, condition, root, visit); }) {
            if (!visit_form(kind, condition, root, visit)) return false;
            if constexpr (HasNegation<Kind>) {
                if (!statement.enforcement.is_reified) return true;
                Kind negation = kind;
                negation.negate();
                return visit_form(negation, ~condition, root, visit);
            }
            return true;
        }
        return false;
    };
    return std::visit(of_kind, statement.kind);
}

void for_each_inequality(const Statement& statement, const Store& root, const FormVisitor& visit) {
    if (const auto* maximum = std::get_if<Maximum>(&statement.kind)) {
        for (const View item : maximum->items)
            visit_form(Comparison{{{1, item}, {-1, maximum->result}}, Relation::at_most, 0},
                       statement.enforcement.condition, root, visit);
    }
    for_each_form(statement, root, [&](const LinearForm& form) {
        if (form.relation == Relation::at_most) visit(form);
        if (form.relation != Relation::equal) return;
        LinearForm half = form;
        half.relation = Relation::at_most;
        if (half.range_in(root).second > half.limit) visit(half);
        half.change_signs();
        if (half.range_in(root).second > half.limit) visit(half);
    });
}

}  // namespace bt::cp
