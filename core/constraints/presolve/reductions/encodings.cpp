// An equation may give a variable its value by Booleans of which at most one is true, as in
// x = 2a + 5b + 7c. Then each Boolean says that the variable has one value.
#include <algorithm>
#include <map>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {
namespace {

// The addend that is no Boolean, if there is just one and its coefficient is 1 or -1.
const Comparison::Addend* encoded_in(const Formulation& model, const Comparison& equation) {
    constexpr Value most_width = 4096;
    const Comparison::Addend* found = nullptr;
    for (const Comparison::Addend& addend : equation.addends) {
        if (is_boolean(model, addend.x.var)) continue;
        if (found != nullptr || magnitude(addend.coefficient) != 1 ||
            width_of(model, addend.x.var) > most_width)
            return nullptr;
        found = &addend;
    }
    return found;
}

// False if the equation has a Boolean that the choice has not.
bool restate(PresolvedModel& model, const Comparison& equation, const Comparison::Addend& encoded,
             const Choice& choice, Source source) {
    const View x = encoded.coefficient > 0 ? encoded.x : -encoded.x;
    std::vector<Value> steps(choice.booleans.size());
    Value base = equation.limit;  // the value of x if none is true
    for (const Comparison::Addend& addend : equation.addends) {
        if (&addend == &encoded) continue;
        const auto own = std::ranges::lower_bound(choice.booleans, addend.x.var & ~1U);
        if (own == choice.booleans.end() || *own >> 1 != addend.x.var >> 1) return false;
        const auto [least, most] = model.bounds_of(addend.x);
        const bool rises = *own == addend.x.var;
        base -= addend.coefficient * (rises ? least : most);
        steps[as_index(own - choice.booleans.begin())] -= addend.coefficient * (rises ? 1 : -1);
    }
    std::map<Value, int> ways;
    if (!choice.needs_one) ++ways[base];
    for (const Value step : steps) ++ways[base + step];
    std::vector<Value> values;
    values.reserve(ways.size());
    for (const auto& [value, count] : ways) values.push_back(value);
    model.statements.push_back({among(x, values), {}, source});
    for (std::size_t place = 0; place < steps.size(); ++place) {
        const Value value = base + steps[place];
        if (ways[value] == 1)
            model.statements.push_back({Comparison{{{1, x}}, Relation::equal, value},
                                        {truth_in(model, choice.booleans[place]), true},
                                        source});
    }
    return true;
}

}  // namespace

std::size_t find_encodings(PresolvedModel& model) {
    constexpr std::size_t most_tries = 8;
    std::vector<Choice> choices;
    Lists<std::size_t>::Entries entries;
    for (const Statement& statement : model.statements) {
        Choice choice = choice_in(model, statement);
        if (choice.booleans.size() < 2) continue;
        for (const Var var : choice.booleans) entries.emplace_back(var >> 1, choices.size());
        choices.push_back(std::move(choice));
    }
    const Lists<std::size_t> choices_of(model.domains.size(), entries);
    const std::size_t count = model.statements.size();
    for (std::size_t number = 0; number < count; ++number) {
        const Statement& statement = model.statements[number];
        const Comparison* equation = equation_in(statement);
        if (equation == nullptr || equation->addends.size() < 3 ||
            !has_small_numbers(model, statement))
            continue;
        const Comparison::Addend* encoded = encoded_in(model, *equation);
        if (encoded == nullptr) continue;
        const View first = equation->addends[encoded == equation->addends.data() ? 1 : 0].x;
        const std::span<const std::size_t> candidates = choices_of[first.var >> 1];
        for (const std::size_t choice : candidates.first(std::min(candidates.size(), most_tries))) {
            // A much longer choice would be read again for each of its parts.
            const std::size_t size = choices[choice].booleans.size();
            if (size <= 4 * equation->addends.size() &&
                restate(model, *equation, *encoded, choices[choice], statement.source))
                break;
        }
    }
    return model.statements.size() - count;
}

}  // namespace bt::cp
