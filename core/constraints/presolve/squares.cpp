// A product of two variables that are defined as the same sum is a square, and so is not negative.
#include <map>
#include <optional>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/presolve.hpp"

namespace bt::cp {
namespace {

// The coefficient of each variable, and of 1 at index 0.
using Definition = std::map<Var, Wide>;

// What the view equals, if it stands once in the equation, with a coefficient of 1 or -1.
std::optional<Definition> definition_of(View x, const Comparison& equation) {
    Definition sum{{0, -Wide{equation.limit}}};
    for (const auto& [coefficient, y] : equation.addends) {
        if (y.var > 1) sum[y.var >> 1] += (y.var & 1) != 0 ? -Wide{coefficient} : coefficient;
        if (__builtin_add_overflow(sum[0], Wide{coefficient} * y.offset, &sum[0]) ||
            magnitude(sum[0]) > Wide{1} << 124)
            return std::nullopt;
    }
    const Wide own = sum[x.var >> 1];
    if (magnitude(own) != 1) return std::nullopt;
    sum.erase(x.var >> 1);
    for (auto& [index, coefficient] : sum) coefficient *= (x.var & 1) != 0 ? own : -own;
    sum[0] += x.offset;
    return sum;
}

}  // namespace

void find_squares(const Formulation& model, std::vector<Statement>& implied) {
    std::map<Var, const Comparison*> first_equations;
    for (const Statement& statement : model.statements) {
        if (const auto* product = std::get_if<Product>(&statement.kind))
            first_equations.insert(
                {{product->x.var >> 1, nullptr}, {product->y.var >> 1, nullptr}});
    }
    first_equations.erase(0);
    if (first_equations.empty()) return;
    for (const Statement& statement : model.statements) {
        const Comparison* sum = equation_in(statement);
        if (sum == nullptr) continue;
        for (const auto& [coefficient, x] : sum->addends) {
            const auto factor = first_equations.find(x.var >> 1);
            if (factor != first_equations.end() && factor->second == nullptr) factor->second = sum;
        }
    }
    for (const Statement& statement : model.statements) {
        const auto* product = std::get_if<Product>(&statement.kind);
        if (product == nullptr || !statement.enforcement.is_unconditional()) continue;
        const Comparison* one = first_equations[product->x.var >> 1];
        const Comparison* other = first_equations[product->y.var >> 1];
        if (one == nullptr || other == nullptr || one == other ||
            one->addends.size() != other->addends.size())
            continue;
        if (const auto definition = definition_of(product->x, *one);
            definition && definition == definition_of(product->y, *other))
            implied.push_back(
                {Power{product->result, product->x, constant(2)}, {}, statement.source});
    }
}

}  // namespace bt::cp
