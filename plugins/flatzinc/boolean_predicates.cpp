#include <array>

#include "predicates.hpp"

namespace flatzinc {
namespace {

namespace cp = bt::cp;
using Connective = Constraint (*)(const std::vector<Bool>&);

template <Connective Connect, bool NegatesFirst = false, bool NegatesSecond = false>
void connect_two(Call& call) {
    const Bool a = call.boolean(0), b = call.boolean(1);
    call.post(Connect({NegatesFirst ? !a : a, NegatesSecond ? !b : b}));
}

// An equation that always holds makes one variable an alias of the other.
template <bool Equal>
void relate_two(Call& call) {
    if (!call.is_plain()) return connect_two<cp::odd_number_of, false, Equal>(call);
    const std::array<Int, 2> sides{call.boolean(0), Equal ? call.boolean(1) : !call.boolean(1)};
    call.post(cp::linear(std::array<Value, 2>{1, -1}, sides, cp::Relation::equal, 0));
}

template <Connective Connect>
void connect_array(Call& call) {
    call.post(Connect(call.booleans(0)));
}

void clause(Call& call) {
    std::vector<Bool> literals = call.booleans(0);
    for (const Expression item : call.array(1)) literals.push_back(!call.as_boolean(item, 1));
    call.post(cp::any_of(literals));
}

}  // namespace

std::span<const Predicate> boolean_predicates() {
    static constexpr auto table = std::to_array<Predicate>({
        {"bool_eq", 2, relate_two<true>},
        {"bool_ne", 2, relate_two<false>},
        {"bool_not", 2, relate_two<false>},
        {"bool_xor", 2, relate_two<false>, true},
        {"bool_le", 2, connect_two<cp::any_of, true, false>},
        {"bool_lt", 2, connect_two<cp::all_of, true, false>},
        {"bool_ge", 2, connect_two<cp::any_of, false, true>},
        {"bool_gt", 2, connect_two<cp::all_of, false, true>},
        {"bool_and", 2, connect_two<cp::all_of>, true},
        {"bool_or", 2, connect_two<cp::any_of>, true},
        {"array_bool_and", 1, connect_array<cp::all_of>, true},
        {"array_bool_or", 1, connect_array<cp::any_of>, true},
        {"array_bool_xor", 1, connect_array<cp::odd_number_of>, true},
        {"bool_clause", 2, clause},
        {"bt_clause", 2, clause},
    });
    return table;
}

}  // namespace flatzinc
