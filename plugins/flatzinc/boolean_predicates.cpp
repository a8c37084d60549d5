#include <array>

#include "predicates.hpp"

namespace flatzinc {
namespace {

using Kind = Constraint::Kind;

template <Kind Connective, bool NegatesFirst = false, bool NegatesSecond = false>
void connect_two(Call& call) {
    const Bool a = call.boolean(0), b = call.boolean(1);
    Constraint& constraint = call.start(Connective);
    constraint.terms = {NegatesFirst ? !a : a, NegatesSecond ? !b : b};
    call.post(constraint);
}

// An equation that always holds makes one variable an alias of the other.
template <bool Equal>
void relate_two(Call& call) {
    if (!call.is_plain()) return connect_two<Kind::parity, false, Equal>(call);
    Constraint& constraint = call.start(Kind::equal);
    constraint.terms = {call.boolean(0), Equal ? call.boolean(1) : !call.boolean(1)};
    constraint.numbers = {1, -1, 0};
    call.post(constraint);
}

template <Kind Connective>
void connect_array(Call& call) {
    Constraint& constraint = call.start(Connective);
    for (const Expression item : call.array(0))
        constraint.terms.push_back(call.as_boolean(item, 0));
    call.post(constraint);
}

void clause(Call& call) {
    Constraint& constraint = call.start(Kind::any);
    for (const Expression item : call.array(0))
        constraint.terms.push_back(call.as_boolean(item, 0));
    for (const Expression item : call.array(1))
        constraint.terms.push_back(!call.as_boolean(item, 1));
    call.post(constraint);
}

}  // namespace

std::span<const Predicate> boolean_predicates() {
    static constexpr auto table = std::to_array<Predicate>({
        {"bool_eq", 2, relate_two<true>},
        {"bool_ne", 2, relate_two<false>},
        {"bool_not", 2, relate_two<false>},
        {"bool_xor", 2, relate_two<false>, true},
        {"bool_le", 2, connect_two<Kind::any, true, false>},
        {"bool_lt", 2, connect_two<Kind::all, true, false>},
        {"bool_ge", 2, connect_two<Kind::any, false, true>},
        {"bool_gt", 2, connect_two<Kind::all, false, true>},
        {"bool_and", 2, connect_two<Kind::all>, true},
        {"bool_or", 2, connect_two<Kind::any>, true},
        {"array_bool_and", 1, connect_array<Kind::all>, true},
        {"array_bool_or", 1, connect_array<Kind::any>, true},
        {"array_bool_xor", 1, connect_array<Kind::parity>, true},
        {"bool_clause", 2, clause},
        {"bt_clause", 2, clause},
    });
    return table;
}

}  // namespace flatzinc
