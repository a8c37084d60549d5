#include "annotations.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bt/reader.hpp>
#include <utility>

#include "saved_models.hpp"

namespace flatzinc {
namespace {

using bt::cp::Pick;
using bt::cp::Try;
using Growth = bt::cp::Restarts::Growth;

template <class Meaning>
using Named = std::pair<std::string_view, Meaning>;

constexpr auto variable_choices = std::to_array<Named<Pick>>({
    {"input_order", Pick::in_order},
    {"first_fail", Pick::fewest_values},
    {"anti_first_fail", Pick::most_values},
    {"smallest", Pick::smallest_min},
    {"largest", Pick::largest_max},
    {"occurrence", Pick::most_constraints},
    {"most_constrained", Pick::fewest_values_then_most_constraints},
    {"max_regret", Pick::largest_regret},
    {"dom_w_deg", Pick::most_failures},
    {"impact", Pick::most_failures},
    {"random_order", Pick::random},
});

// The last four have no exact match, and get the nearest.
constexpr auto value_choices = std::to_array<Named<Try>>({
    {"bt_automatic", Try::automatic},
    {"indomain", Try::min},
    {"indomain_min", Try::min},
    {"indomain_max", Try::max},
    {"indomain_middle", Try::middle},
    {"indomain_median", Try::median},
    {"indomain_random", Try::random},
    {"indomain_split", Try::lower_half},
    {"indomain_reverse_split", Try::upper_half},
    {"outdomain_min", Try::not_min},
    {"outdomain_max", Try::not_max},
    {"indomain_interval", Try::lower_half},
    {"indomain_split_random", Try::random},
    {"outdomain_median", Try::min},
    {"outdomain_random", Try::random},
});

constexpr auto restart_growths = std::to_array<Named<Growth>>({
    {"restart_none", Growth::none},
    {"restart_constant", Growth::constant},
    {"restart_linear", Growth::linear},
    {"restart_geometric", Growth::geometric},
    {"restart_luby", Growth::luby},
});

template <class Meaning, std::size_t Size>
std::optional<Meaning> meaning_of(std::string_view name,
                                  const std::array<Named<Meaning>, Size>& table) {
    const auto found = std::ranges::find(table, name, &Named<Meaning>::first);
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

void require_count(const Arguments& annotation, std::size_t least, std::size_t most) {
    if (annotation.size() < least || annotation.size() > most) {
        annotation.fail("takes " + std::to_string(most) + " arguments, not " +
                        std::to_string(annotation.size()));
    }
}

}  // namespace

void Annotations::ignore(std::string_view name, std::uint64_t line) {
    if (ignored_.contains(name)) return;
    ignored_.emplace(name);
    bt::Reader::warn_at(line, "the annotation " + bt::quote(name) + " is unknown, and is ignored");
}

std::string_view Annotations::name_of(const Arguments& search, std::size_t index) const {
    if (search[index].kind != Expression::Kind::annotation)
        search.fail("takes an annotation in argument " + std::to_string(index + 1));
    return parts_.string_of(parts_.items_of(search[index]).front());
}

void Annotations::branch_on_integers(const Arguments& search, std::uint64_t line) {
    const auto pick = meaning_of(name_of(search, 1), variable_choices);
    const auto first = meaning_of(name_of(search, 2), value_choices);
    if (!pick) ignore(name_of(search, 1), line);
    if (!first) ignore(name_of(search, 2), line);
    model_.branch(search.integers(0), pick.value_or(Pick::in_order),
                  first.value_or(Try::automatic));
}

// The order of the Booleans is settled here, from the declared domains.
void Annotations::branch_on_sets(const Arguments& search, std::uint64_t line) {
    const auto pick = meaning_of(name_of(search, 1), variable_choices);
    const auto first = meaning_of(name_of(search, 2), value_choices);
    if (!pick) ignore(name_of(search, 1), line);
    if (!first) ignore(name_of(search, 2), line);
    const bool descends = first == Try::max || first == Try::not_max || first == Try::upper_half;

    std::vector<std::pair<Value, Bool>> ranked;
    for (const Set* set : search.sets(0)) {
        const std::size_t size = set->values.size();
        for (std::size_t step = 0; step < size; ++step) {
            const std::size_t index = descends ? size - 1 - step : step;
            Value rank = 0;
            if (pick == Pick::fewest_values) rank = static_cast<Value>(size);
            if (pick == Pick::most_values) rank = -static_cast<Value>(size);
            if (pick == Pick::smallest_min) rank = set->values[descends ? 0 : index];
            if (pick == Pick::largest_max) rank = -set->values[descends ? index : size - 1];
            ranked.emplace_back(rank, set->holds[index]);
        }
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<Value, Bool>::first);
    Ints members;
    for (const auto& entry : ranked) members.push_back(entry.second);
    const bool excludes = name_of(search, 2).starts_with("outdomain");
    model_.branch(members, Pick::in_order, excludes ? Try::min : Try::max);
}

void Annotations::warm_start(const Arguments& start) {
    require_count(start, 2, 2);
    const auto variables = start.array(0), values = start.array(1);
    for (std::size_t index = 0; index < std::min(variables.size(), values.size()); ++index) {
        if (variables[index].kind == Expression::Kind::real) continue;
        if (variables[index].kind != Expression::Kind::set) {
            model_.hint(start.as_integer(variables[index], 0), start.as_constant(values[index], 1));
            continue;
        }
        const Set &set = start.as_set(variables[index], 0), &hint = start.as_set(values[index], 1);
        for (const Value value : set.values)
            model_.hint(set.contains(value), hint.contains(value).offset);
    }
}

bool Annotations::set_restarts(const Arguments& annotation) {
    const auto growth = meaning_of(annotation.name(), restart_growths);
    if (!growth) return false;
    const std::size_t count = growth == Growth::none ? 0 : growth == Growth::geometric ? 2 : 1;
    require_count(annotation, count, count);
    restarts_.growth = *growth;
    if (count == 0) return true;
    restarts_.failures =
        static_cast<std::uint64_t>(std::max<Value>(annotation.constant(count - 1), 1));
    if (count == 1) return true;
    restarts_.base = std::max(1.0, annotation[0].kind == Expression::Kind::real
                                       ? std::bit_cast<double>(annotation[0].at)
                                       : static_cast<double>(annotation.constant(0)));
    return true;
}

void Annotations::add_to_search(Expression annotation, std::uint64_t line) {
    if (annotation.kind != Expression::Kind::annotation)
        throw bt::InputError("expected an annotation of the search, but found a value");
    const auto items = parts_.items_of(annotation);
    const std::string_view name = parts_.string_of(items.front());
    const Arguments arguments(parts_, name, items.subspan(1));
    if (apply_saved_annotation(arguments, model_)) return;
    if (name == "bt_free_search") {
        is_free_ = true;
        return;
    }
    if (name == "seq_search" || name == "warm_start_array") {
        require_count(arguments, 1, 1);
        for (const Expression stage : arguments.array(0)) add_to_search(stage, line);
        return;
    }
    if (name == "int_search" || name == "bool_search" || name == "set_search") {
        require_count(arguments, 3, 4);
        name == "set_search" ? branch_on_sets(arguments, line)
                             : branch_on_integers(arguments, line);
        if (arguments.size() == 4) ignore(name_of(arguments, 3), line);
    } else if (name == "warm_start") {
        warm_start(arguments);
    } else if (!set_restarts(arguments)) {
        return ignore(name, line);
    }
    describes_search_ = true;
}

// To choose among so many Booleans at each step would take longer than all the rest of the search.
void Annotations::branch_on_wide_sets() {
    constexpr std::size_t most_values = 10'000;
    for (const Set& set : parts_.sets) {
        if (set.holds.size() > most_values) model_.branch(set.holds, Pick::in_order, Try::max);
    }
}

void Annotations::follow() {
    if (describes_search_ && !is_free_) model_.follow_branching(restarts_);
}

}  // namespace flatzinc
