#include "constraints/search/schedules/modes.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <map>

#include "constraints/search/local/linear_form.hpp"

namespace bt::cp {
namespace {

// Without the times and the objective, a probe touches only the task that it is about.
Formulation untimed_part(const Formulation& model, const Store& root,
                         const std::vector<bool>& is_timed) {
    Formulation part;
    for (Var var = 2; var < 2 * model.domains.size(); var += 2)
        part.domains.emplace_back(root.min({var}), root.max({var}));
    const auto is_left_out = [&](View x) {
        return !root.is_fixed(x) &&
               (is_timed[x.var >> 1] || x.var >> 1 == model.gain.value_or(View{}).var >> 1);
    };
    for (const Statement& statement : model.statements) {
        bool is_kept = !is_left_out({statement.enforcement.condition.var});
        if (const auto* alternative = std::get_if<Alternative>(&statement.kind)) {
            Alternative untimed = *alternative;
            untimed.task.start = {};
            for (Extent& way : untimed.ways) way.start = {};
            part.statements.push_back({untimed, statement.enforcement, statement.source});
            continue;
        }
        for_each_term(statement.kind, [&](View x) { is_kept = is_kept && !is_left_out(x); });
        if (is_kept) part.statements.push_back(statement);
    }
    return part;
}

// The values of which exactly one is taken.
std::vector<std::vector<VariableValue>> exclusive_values(const Formulation& model,
                                                         const Store& root) {
    std::vector<std::vector<VariableValue>> groups;
    const auto add_group = [&](LinearForm form) {
        if (!form.is_exactly_one(root)) form.change_signs();
        if (!form.is_exactly_one(root)) return;
        groups.emplace_back();
        for (const Term term : form.terms)
            groups.back().push_back({{term.var}, root.max({term.var})});
    };
    for (const Statement& statement : model.statements) {
        const auto* alternative = std::get_if<Alternative>(&statement.kind);
        if (alternative == nullptr) {
            for_each_form(statement, root, add_group);
            continue;
        }
        AtMostOne choice{{-alternative->task.present + 1}, true};
        for (const Extent& way : alternative->ways) choice.booleans.push_back(way.present);
        for_each_form({std::move(choice), statement.enforcement}, root, add_group);
    }
    return groups;
}

}  // namespace

Range Amount::range() const {
    Range range{constant, constant};
    for (const Part& part : parts) {
        range.first += std::ranges::min(part.by_mode);
        range.second += std::ranges::max(part.by_mode);
    }
    return range;
}

Amount& Amount::add(const Amount& other, Value factor) {
    constant += factor * other.constant;
    for (const auto& [choice, by_mode] : other.parts) {
        auto own = std::ranges::lower_bound(parts, choice, {}, &Part::choice);
        if (own == parts.end() || own->choice != choice)
            own = parts.insert(own, {choice, std::vector<Value>(by_mode.size())});
        for (std::size_t mode = 0; mode < by_mode.size(); ++mode)
            own->by_mode[mode] += factor * by_mode[mode];
    }
    return *this;
}

Modes::Modes(const CompiledModel& model, const Store& root, const std::vector<bool>& is_timed,
             std::span<const View> wanted)
    : root_(root), is_wanted_(is_timed.size()), parts_(is_timed.size()) {
    constexpr Value most_values = 32;
    constexpr std::uint64_t most_work = 100'000'000;
    const auto is_determined = [&](View x) { return determines(x.var); };
    if (std::ranges::all_of(wanted, is_determined)) return;
    for (const View x : wanted) is_wanted_[x.var >> 1] = true;
    const Formulation part = untimed_part(model.presolved(), root, is_timed);
    const RootedNetwork network =
        build_plain_network({part, model.description(), *root.network().memory.account()});
    if (network.failure) return;
    Engine engine(network.network, false);
    engine.start_from(network.root);

    // The largest first, since a group that has only some of its Booleans may follow from it.
    std::vector<std::vector<VariableValue>> groups = exclusive_values(part, root);
    std::ranges::stable_sort(groups, std::greater{}, &std::vector<VariableValue>::size);
    for (std::vector<VariableValue>& group : groups) {
        const auto shared = std::ranges::stable_partition(group, std::not_fn(is_determined),
                                                          &VariableValue::variable);
        if (engine.work() >= most_work || shared.size() > 1) continue;
        // Tasks that are absent together share that member, and the first of their choices has it.
        const Amount guard = shared.empty()
                                 ? Amount{}
                                 : only_if(shared.front().variable <= shared.front().value - 1);
        if (guard.parts.size() <= 1)
            try_choice(engine, std::span(group).first(group.size() - shared.size()), guard);
    }
    for (const std::span<const View> variables : {std::span(model.presolved().decisions), wanted}) {
        for (const View x : variables) {
            if (is_determined(x) || is_timed[x.var >> 1] || engine.work() >= most_work ||
                root.max(x) - root.min(x) >= most_values)
                continue;
            std::vector<VariableValue> values;
            for (Value value = root.min(x); value <= root.max(x); ++value)
                values.push_back({x, value});
            try_choice(engine, values);
        }
    }
}

void Modes::try_choice(Engine& engine, std::span<const VariableValue> candidates,
                       const Amount& guard) {
    throw_if_stopped();
    std::vector<VariableValue> selectors;
    std::map<Var, std::vector<Value>> values;  // of the variables that each mode so far has fixed
    for (const auto& [x, value] : candidates) {
        const std::size_t first_change = engine.trail().size();
        engine.open_level();
        if (engine.assign(x, value, [](Explanation&) {}) && engine.propagate()) {
            for (const Change& change : engine.trail().subspan(first_change)) {
                const Var var = change.var & ~1U;
                if (var >> 1 >= parts_.size() || !engine.is_fixed({var}) || determines(var) ||
                    magnitude(engine.min({var})) > Amount::largest)
                    continue;
                std::vector<Value>& its = values[var >> 1];
                if (its.size() == selectors.size()) its.push_back(engine.min({var}));
            }
            selectors.push_back({x, value});
        }
        engine.backtrack(0);
    }
    std::erase_if(values, [&](const auto& each) { return each.second.size() < selectors.size(); });
    if (std::ranges::none_of(values, [&](const auto& each) { return is_wanted_[each.first]; }))
        return;
    for (auto& [index, by_mode] : values)
        parts_[index] = {static_cast<std::uint32_t>(selectors_.size()), std::move(by_mode)};
    selectors_.push_back(std::move(selectors));
    guards_.push_back(guard);
}

Amount Modes::amount_of(View x) const {
    const Amount::Part& part = parts_[x.var >> 1];
    if (part.by_mode.empty()) return {root_.min(x)};
    Amount amount{x.offset};
    return amount.add({0, {part}}, (x.var & 1) != 0 ? -1 : 1);
}

Amount Modes::only_if(Literal condition) const {
    Amount amount = amount_of({condition.var});
    amount.constant = 0;
    if (amount.parts.empty()) return {root_.is_true(condition) ? 0 : Amount::ineffective};
    for (Value& value : amount.parts.front().by_mode)
        value = value >= condition.bound ? 0 : Amount::ineffective;
    return amount.add(guards_[amount.parts.front().choice]);
}

}  // namespace bt::cp
