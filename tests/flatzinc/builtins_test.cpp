// Each predicate, against its definition on every assignment of a few small variables.
#include <cmath>
#include <functional>
#include <set>

#include "flatzinc/solutions.hpp"

namespace flatzinc_test {
namespace {

using support::cat;
using Members = std::set<int>;

struct Values {
    int x, y, z;
    bool a, b, c, r;
    Members s, t, u;
};

struct Definition {
    std::string name, arguments;
    std::function<bool(const Values&)> holds;
};

// The arguments name the variables by these letters.
struct Letter {
    char name;
    const char* type;
    std::vector<int> values;  // or a set's possible members
};
const std::vector<Letter> letters{
    {'x', "{-3,-2,0,1,2,4}", {-3, -2, 0, 1, 2, 4}},
    {'y', "-2..3", {-2, -1, 0, 1, 2, 3}},
    {'z', "{-8,-1,0,1,2,3,4}", {-8, -1, 0, 1, 2, 3, 4}},
    {'a', "bool", {0, 1}},
    {'b', "bool", {0, 1}},
    {'c', "bool", {0, 1}},
    {'r', "bool", {0, 1}},
    {'s', "set of {1,2,4}", {1, 2, 4}},
    {'t', "set of 2..4", {2, 3, 4}},
    {'u', "set of 1..3", {1, 2, 3}},
};

void assign_each(std::span<const Letter> open, Values& values, const std::string& text,
                 const std::function<void(const std::string&)>& use) {
    if (open.empty()) return use(text);
    const Letter& letter = open.front();
    const auto go_on = [&](const std::string& value) {
        assign_each(open.subspan(1), values, cat(text, letter.name, "=", value, ";\n"), use);
    };
    if (letter.name >= 's' && letter.name <= 'u') {
        Members& set = letter.name == 's' ? values.s : letter.name == 't' ? values.t : values.u;
        for (unsigned mask = 0; mask < 8; ++mask) {
            set.clear();
            std::string members;
            for (unsigned bit = 0; bit < 3; ++bit) {
                if ((mask >> bit & 1) == 0) continue;
                set.insert(letter.values[bit]);
                members += cat(members.empty() ? "" : ",", std::to_string(letter.values[bit]));
            }
            go_on(cat("{", members, "}"));
        }
        return;
    }
    for (const int value : letter.values) {
        switch (letter.name) {
            case 'x': values.x = value; break;
            case 'y': values.y = value; break;
            case 'z': values.z = value; break;
            case 'a': values.a = value != 0; break;
            case 'b': values.b = value != 0; break;
            case 'c': values.c = value != 0; break;
            default: values.r = value != 0;
        }
        go_on(letter.name >= 'x' ? std::to_string(value) : value != 0 ? "true" : "false");
    }
}

bool uses_letter(const std::string& arguments, char letter) {
    const std::string padded = cat(" ", arguments, " ");
    for (std::size_t at = 1; at <= arguments.size(); ++at) {
        if (padded[at] == letter && std::isalpha(padded[at - 1]) == 0 &&
            std::isalpha(padded[at + 1]) == 0)
            return true;
    }
    return false;
}

void expect_as_defined(const Definition& definition) {
    std::vector<Letter> used;
    std::string model;
    for (const Letter& letter : letters) {
        if (!uses_letter(definition.arguments, letter.name)) continue;
        used.push_back(letter);
        model += cat("var ", letter.type, ": ", letter.name, " :: output_var;\n");
    }
    model += cat("constraint ", definition.name, "(", definition.arguments, ");\nsolve satisfy;\n");
    Solutions expected;
    Values values{};
    assign_each(used, values, "", [&](const std::string& text) {
        if (definition.holds(values)) expected.push_back(canonical(text));
    });
    const support::Answer answer =
        support::solve({.plugin = "flatzinc", .goal = bt::Goal::all, .input = model});
    EXPECT_EQ(answer.status, bt::Status::complete) << model;
    EXPECT_EQ(replayed_solutions(model, answer.listed), sorted(expected)) << model;
}

void expect_each_form(const std::vector<Definition>& definitions) {
    for (const Definition& plain : definitions) {
        const auto& holds = plain.holds;
        expect_as_defined(plain);
        expect_as_defined({plain.name + "_reif", plain.arguments + ",r",
                           [&](const Values& v) { return v.r == holds(v); }});
        expect_as_defined({plain.name + "_imp", plain.arguments + ",r",
                           [&](const Values& v) { return !v.r || holds(v); }});
        expect_as_defined({plain.name + "_reif", plain.arguments + ",false", std::not_fn(holds)});
    }
}

#define HOLDS(condition) []([[maybe_unused]] const Values& v) -> bool { return condition; }

bool is_power_of(int result, int base, int exponent) {
    const auto power = static_cast<int>(std::lround(std::pow(base, std::abs(exponent))));
    return exponent >= 0 ? result == power : power != 0 && result == 1 / power;
}

template <class Item>
bool is_item(const Item& result, const std::vector<Item>& items, int index) {
    return index >= 1 && index <= std::ssize(items) &&
           items[static_cast<std::size_t>(index - 1)] == result;
}

TEST(FlatZincBuiltins, OnIntegers) {
    expect_each_form({
        {"int_eq", "x,y", HOLDS(v.x == v.y)},
        {"int_eq", "2,y", HOLDS(v.y == 2)},
        {"int_ne", "x,y", HOLDS(v.x != v.y)},
        {"int_ne", "x,x", HOLDS(false)},
        {"int_le", "x,y", HOLDS(v.x <= v.y)},
        {"int_lt", "x,y", HOLDS(v.x < v.y)},
        {"int_ge", "x,y", HOLDS(v.x >= v.y)},
        {"int_gt", "x,1", HOLDS(v.x > 1)},
        {"int_lin_eq", "[2,-3,1],[x,y,z],1", HOLDS(2 * v.x - 3 * v.y + v.z == 1)},
        {"int_lin_ne", "[2,-3,1],[x,y,4],5", HOLDS(2 * v.x - 3 * v.y != 1)},
        {"int_lin_le", "[2,-3,1],[x,y,x],-1", HOLDS(3 * v.x - 3 * v.y <= -1)},
        {"int_lin_le", "[],[],-1", HOLDS(false)},
        {"int_plus", "x,y,z", HOLDS(v.x + v.y == v.z)},
        {"int_abs", "x,y", HOLDS(std::abs(v.x) == v.y)},
        {"int_times", "x,y,z", HOLDS(v.x * v.y == v.z)},
        {"int_div", "x,y,z", HOLDS(v.y != 0 && v.x / v.y == v.z)},
        {"int_mod", "x,y,z", HOLDS(v.y != 0 && v.x % v.y == v.z)},
        {"int_pow", "x,y,z", HOLDS(is_power_of(v.z, v.x, v.y))},
        {"int_pow_fixed", "x,3,z", HOLDS(v.x * v.x * v.x == v.z)},
        {"int_max", "x,y,z", HOLDS(std::max(v.x, v.y) == v.z)},
        {"int_min", "x,y,z", HOLDS(std::min(v.x, v.y) == v.z)},
        {"array_int_maximum", "z,[x,y,0]", HOLDS(std::max({v.x, v.y, 0}) == v.z)},
        {"array_int_minimum", "z,[x,y,1]", HOLDS(std::min({v.x, v.y, 1}) == v.z)},
        {"array_int_element", "x,[3,-1,3],y", HOLDS(is_item(v.y, {3, -1, 3}, v.x))},
        {"array_int_element", "x,[],y", HOLDS(false)},
        {"array_var_int_element", "y,[x,2,y],z", HOLDS(is_item(v.z, {v.x, 2, v.y}, v.y))},
        {"array_var_int_element_nonshifted", "y,[x,2],z", HOLDS(is_item(v.z, {v.x, 2}, v.y))},
    });
}

TEST(FlatZincBuiltins, OnBooleans) {
    expect_each_form({
        {"bool2int", "a,x", HOLDS(v.x == int{v.a})},
        {"bool_eq", "a,b", HOLDS(v.a == v.b)},
        {"bool_ne", "a,b", HOLDS(v.a != v.b)},
        {"bool_not", "a,b", HOLDS(v.a != v.b)},
        {"bool_not", "a,true", HOLDS(!v.a)},
        {"bool_xor", "a,b", HOLDS(v.a != v.b)},
        {"bool_le", "a,b", HOLDS(v.a <= v.b)},
        {"bool_lt", "a,b", HOLDS(v.a < v.b)},
        {"bool_ge", "a,b", HOLDS(v.a >= v.b)},
        {"bool_gt", "a,b", HOLDS(v.a > v.b)},
        {"bool_and", "a,b", HOLDS(v.a && v.b)},
        {"bool_or", "a,b", HOLDS(v.a || v.b)},
        {"array_bool_and", "[a,b,true,c]", HOLDS(v.a && v.b && v.c)},
        {"array_bool_and", "[]", HOLDS(true)},
        {"array_bool_or", "[a,b,false,c]", HOLDS(v.a || v.b || v.c)},
        {"array_bool_or", "[]", HOLDS(false)},
        {"array_bool_xor", "[a,b,true,c]", HOLDS((v.a != v.b) == v.c)},
        {"bool_clause", "[a,false],[b,c,true]", HOLDS(v.a || !v.b || !v.c)},
        {"bool_lin_eq", "[2,-3,1],[a,b,c],x", HOLDS(2 * v.a - 3 * v.b + v.c == v.x)},
        {"bool_lin_ne", "[2,1],[a,b],2", HOLDS(!v.a || v.b)},
        {"bool_lin_le", "[2,-3,1],[a,b,c],0", HOLDS(2 * v.a - 3 * v.b + v.c <= 0)},
        {"array_bool_element", "y,[true,false],a", HOLDS(is_item(v.a, {true, false}, v.y))},
        {"array_var_bool_element", "y,[a,true,b],c", HOLDS(is_item(v.c, {v.a, true, v.b}, v.y))},
        {"array_var_bool_element_nonshifted", "y,[a,b],c", HOLDS(is_item(v.c, {v.a, v.b}, v.y))},
    });
    for (const Definition& with_result : std::vector<Definition>{
             {"bool_and", "a,b,c", HOLDS(v.c == (v.a && v.b))},
             {"bool_or", "a,b,c", HOLDS(v.c == (v.a || v.b))},
             {"bool_xor", "a,b,c", HOLDS(v.c == (v.a != v.b))},
             {"array_bool_and", "[a,b],c", HOLDS(v.c == (v.a && v.b))},
             {"array_bool_or", "[a,b],c", HOLDS(v.c == (v.a || v.b))},
             {"array_bool_or", "[a,b],true", HOLDS(v.a || v.b)},
         })
        expect_as_defined(with_result);
}

bool is_combination(const Values& v, bool (*keeps)(bool in_s, bool in_t)) {
    return std::ranges::all_of(std::vector{1, 2, 3, 4}, [&](int member) {
        return v.u.contains(member) == keeps(v.s.contains(member), v.t.contains(member));
    });
}

TEST(FlatZincBuiltins, OnSets) {
    const auto is_set_item = HOLDS(is_item(v.u, {v.s, {1, 3}}, v.y));
    expect_each_form({
        {"set_in", "x,{-2,1,2,3}", HOLDS(v.x == -2 || v.x == 1 || v.x == 2)},
        {"set_in", "x,1..0", HOLDS(false)},
        {"set_in", "x,t", HOLDS(v.t.contains(v.x))},
        {"set_in", "2,t", HOLDS(v.t.contains(2))},
        {"set_card", "s,x", HOLDS(std::ssize(v.s) == v.x)},
        {"set_card", "{1,5},x", HOLDS(v.x == 2)},
        {"set_subset", "s,t", HOLDS(std::ranges::includes(v.t, v.s))},
        {"set_subset", "{1,4},s", HOLDS(v.s.contains(1) && v.s.contains(4))},
        {"set_subset", "s,2..1000000000", HOLDS(!v.s.contains(1))},
        {"set_superset", "s,t", HOLDS(std::ranges::includes(v.s, v.t))},
        {"set_eq", "s,t", HOLDS(v.s == v.t)},
        {"set_ne", "s,t", HOLDS(v.s != v.t)},
        {"set_le", "s,t", HOLDS(v.s <= v.t)},
        {"set_le", "s,u", HOLDS(v.s <= v.u)},
        {"set_lt", "t,s", HOLDS(v.t < v.s)},
        {"set_lt", "{1,3},s", HOLDS((Members{1, 3}) < v.s)},
        {"set_union", "s,t,u", HOLDS(is_combination(v, [](bool s, bool t) { return s || t; }))},
        {"set_intersect", "s,t,u", HOLDS(is_combination(v, [](bool s, bool t) { return s && t; }))},
        {"set_diff", "s,t,u", HOLDS(is_combination(v, [](bool s, bool t) { return s && !t; }))},
        {"set_symdiff", "s,t,u", HOLDS(is_combination(v, [](bool s, bool t) { return s != t; }))},
        {"array_set_element", "y,[{},2..3,{4}],u", HOLDS(is_item(v.u, {{}, {2, 3}, {4}}, v.y))},
        {"array_var_set_element", "y,[s,{1,3}],u", is_set_item},
        {"array_var_set_element_nonshifted", "y,[s,{1,3}],u", is_set_item},
    });
}

// Those that bt's own library makes are tested through MiniZinc.
TEST(FlatZincBuiltins, OfGecodesLibrary) {
    for (const Definition& definition : std::vector<Definition>{
             {"gecode_all_different_int", "[x,y,1]", HOLDS(v.x != v.y && v.x != 1 && v.y != 1)},
             {"gecode_table_int", "[x,y],[1,2,4,-1,3,3]",
              HOLDS((v.x == 1 && v.y == 2) || (v.x == 4 && v.y == -1))},
             {"gecode_regular", "[x,y],3,2,[2,0,0,3,0,0],1,{3}", HOLDS(v.x == 1 && v.y == 2)},
             {"gecode_cumulatives", "[x,y],[2,3],[2,1],z",
              HOLDS(v.z >= (v.x < v.y + 3 && v.y < v.x + 2 ? 3 : 2))},
             {"gecode_schedule_unary", "[x,y],[2,3]", HOLDS(v.x + 2 <= v.y || v.y + 3 <= v.x)},
             {"gecode_nooverlap", "[x,0],[2,1],[y,1],[1,3]",
              HOLDS(v.x + 2 <= 0 || v.x >= 1 || v.y + 1 <= 1)},
             {"gecode_circuit", "0,[x,y,z]",
              HOLDS((v.x == 1 && v.y == 2 && v.z == 0) || (v.x == 2 && v.y == 0 && v.z == 1))},
             {"inverse_offsets", "[x,y],0,[z,2],1", HOLDS(v.x == 0 && v.y == 1 && v.z == 1)},
             {"array_int_lt", "[x,y],[z,1]", HOLDS(std::pair(v.x, v.y) < std::pair(v.z, 1))},
             {"array_bool_lq", "[a,b],[c,false]", HOLDS(v.a < v.c || (v.a == v.c && !v.b))},
             {"gecode_global_cardinality_closed", "[x,y],[1,2],[z,1]",
              HOLDS(v.x + v.y == 3 && v.x * v.y == 2 && v.z == 1)},
             {"gecode_bin_packing_load", "[z,3],[x,y],[3,4],1",
              HOLDS(v.x == 2 && v.y == 1 && v.z == 4)},
             {"gecode_count", "[x,y,1],y,z", HOLDS(v.z == (v.x == v.y) + 1 + (v.y == 1))},
             {"gecode_at_least_int", "2,[x,y,z],1",
              HOLDS((v.x == 1) + (v.y == 1) + (v.z == 1) >= 2)},
             {"gecode_at_most_int", "1,[x,y],0", HOLDS(v.x != 0 || v.y != 0)},
             {"gecode_member_int", "[x,y],z", HOLDS(v.z == v.x || v.z == v.y)},
             {"gecode_disjoint", "s,t", HOLDS(std::ranges::find_first_of(v.s, v.t) == v.s.end())},
         })
        expect_as_defined(definition);
}

#undef HOLDS

}  // namespace
}  // namespace flatzinc_test
