#include "constraints/search/dive/choice_tree.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <stdexcept>
#include <utility>

#include "constraints/model/wording.hpp"

namespace bt::cp {
namespace {

// Choices depend on the path alone, so a pick that would only guess at history is not worth a scan.
Branching without_history(const Branching& branching) {
    constexpr std::size_t most_scanned = 200;
    std::vector<Phase> phases = branching.phases();
    for (Phase& phase : phases) {
        if (phase.pick == Pick::random ||
            (phase.pick == Pick::most_failures && phase.variables.size() > most_scanned))
            phase.pick = Pick::in_order;
    }
    return Branching(std::move(phases));
}

void list_intervals(const Store& store, DomainSplit& split) {
    constexpr std::uint64_t most_listed = 32;
    constexpr Value parts = 16;
    const View x = split.variable;
    const Value most = store.max(x);
    const bool is_listed = store.size(x) <= most_listed;
    const Value width = is_listed ? 1 : (most - store.min(x) - 1) / parts + 1;
    split.intervals.assign(1, {store.min(x), store.min(x)});
    while (split.intervals.back().second < most) {
        const Value first = store.next(x, split.intervals.back().second + 1);
        split.intervals.emplace_back(first, std::min(first + width - 1, most));
    }
}

}  // namespace

ChoiceTree::ChoiceTree(const Description& description, bool lists_solutions, MemoryAccount& memory)
    : model_(description, lists_solutions, std::vector<bool>(description.statements.size(), true),
             memory),
      for_paths_(without_history(model_.branching())),
      stated_views_(
          std::make_shared<const std::vector<View>>(each_variable(description.domains.size()))) {
    root_.views_ = std::make_shared<const std::vector<View>>(model_.presolved().images());
    root_.cells_ = model_.plain().root;
    root_.stage_ = Stage::failed;
    if (model_.plain().failure) return;
    const auto engine = engines_.borrow(network(), false);
    engine->attach(root_.cells_);
    settle(root_, *engine);
}

Solution ChoiceTree::state_of(const Assignment& solution) const {
    Solution state;
    state.views_ = stated_views_;
    state.cells_.reserve(2 * solution.size());
    for (const Value value : solution) state.cells_.insert(state.cells_.end(), {value, -value});
    state.stage_ = Stage::complete;
    return state;
}

bool ChoiceTree::make_split(const Store& store, Cursor& cursor, DomainSplit& split) const {
    if (!for_paths_.advance(store, cursor)) return false;
    Random unused(0);
    const auto [x, first] = for_paths_.select(store, cursor, network().degrees, unused);
    const bool is_falling = first == Try::max || first == Try::upper_half || first == Try::not_min;
    split.variable = is_falling ? -x : x;
    if (first == Try::automatic) {
        // Where there is no real bound, the values near zero come first.
        const Decision decision = decide(store, {x, first}, unused);
        if (decision.var == x.var) {
            const Value least = decision.value + x.offset;
            split.variable = -x;
            split.intervals = {{-store.max(x), -least}, {1 - least, -store.min(x)}};
            return true;
        }
    }
    list_intervals(store, split);
    return true;
}

std::vector<Model::Choice> ChoiceTree::choices(const Solution& state) const {
    if (state.stage_ != Stage::open) return {};
    const auto engine = engines_.borrow(network(), false);
    engine->attach(const_cast<std::vector<Value>&>(state.cells_));  // it is only read
    Cursor cursor{state.phase_, state.index_};
    DomainSplit split;
    make_split(*engine, cursor, split);
    const auto [var, offset] = split.variable;
    std::vector<Model::Choice> result;
    result.reserve(split.intervals.size());
    for (const auto& [least, most] : split.intervals) {
        result.push_back((var & 1) == 0 ? Model::Choice{var, least - offset, most - offset}
                                        : Model::Choice{var ^ 1, offset - most, offset - least});
    }
    return result;
}

void ChoiceTree::apply(Solution& state, Model::Choice choice) const {
    const auto engine = engines_.borrow(network(), false);
    engine->attach(state.cells_);
    const View x{static_cast<Var>(choice.variable)};
    state.stage_ = Stage::failed;
    if (engine->set(x >= choice.min, Cause{}) && engine->set(x <= choice.max, Cause{}) &&
        engine->propagate())
        settle(state, *engine);
}

void ChoiceTree::settle(Solution& state, Engine& engine) const {
    Cursor cursor{state.phase_, state.index_};
    const bool is_open = for_paths_.advance(engine, cursor);
    state.phase_ = cursor.phase;
    state.index_ = cursor.index;
    state.stage_ = is_open                                                ? Stage::open
                   : !model_.lists_solutions() || find_completion(engine) ? Stage::complete
                                                                          : Stage::failed;
}

bool ChoiceTree::find_completion(Engine& engine) const {
    struct Step {
        Decision decision;
        Cursor cursor;
    };
    std::vector<Step> steps;
    std::vector<float> weights;  // made at the first failure, which most completions never have
    Random random(0);
    Cursor cursor;
    const std::size_t base = engine.level();
    for (std::uint64_t failures = 0; model_.whole().advance(engine, cursor);) {
        const Selection selection = model_.whole().select(
            engine, cursor, weights.empty() ? network().degrees : weights, random);
        steps.push_back({decide(engine, selection, random), cursor});
        engine.open_level();
        for (Decision next = steps.back().decision; !next.impose(engine) || !engine.propagate();) {
            if (steps.empty()) return false;
            if (++failures == 64) weights = network().degrees;
            if (!weights.empty()) {
                for (const std::uint32_t variable : engine.conflict_variables())
                    ++weights[variable];
            }
            if (failures % 256 == 0) throw_if_stopped();
            next = ~steps.back().decision;
            cursor = steps.back().cursor;
            steps.pop_back();
            engine.backtrack(base + steps.size());
            if (failures % 65'536 == 0) engine.compact();
        }
    }
    return true;
}

std::string ChoiceTree::print_choice(Model::Choice choice) const {
    const Description& description = model_.description();
    std::call_once(are_names_found_, [&] {
        names_.assign(model_.model_vars() / 2, {nullptr, 0});
        for (const Output& output : description.outputs) {
            for (std::size_t place = 0; place < output.variables.size(); ++place) {
                auto& name =
                    names_[model_.presolved().image_of(view_of(output.variables[place])).var >> 1];
                if (name.first == nullptr) name = {&output, place};
            }
        }
    });
    const auto [output, place] = names_[choice.variable >> 1];
    std::string name = "variable " + std::to_string(choice.variable >> 1);
    Range range{choice.min, choice.max};
    if (output != nullptr) {
        name = name_of(*output, place);
        const auto [var, offset] = model_.presolved().image_of(view_of(output->variables[place]));
        range = (var & 1) == 0 ? Range{offset + choice.min, offset + choice.max}
                               : Range{offset - choice.max, offset - choice.min};
        if (output->as_booleans) return name + (range.first != 0 ? " = true" : " = false");
    }
    if (range.first == range.second) return name + " = " + std::to_string(range.first);
    return name + " in " + std::to_string(range.first) + ".." + std::to_string(range.second);
}

}  // namespace bt::cp
