#include "saved_models.hpp"

#include <array>
#include <charconv>

namespace flatzinc {
namespace {

namespace cp = bt::cp;

void require_size(const Arguments& arguments, std::size_t size) {
    if (arguments.size() == size) return;
    arguments.fail("takes " + std::to_string(size) + " arguments, not " +
                   std::to_string(arguments.size()));
}

void check_format(Call& call) {
    if (call.constant(0) != 1) call.fail("says that a later bt saved this model; upgrade bt");
}

void outside_set(Call& call) {
    if (call.set(1).is_variable()) call.fail("takes a constant set in argument 2");
    call.post(!cp::member_of_ranges(call.integer(0), call.set(1).ranges));
}

// Under a condition, the standard predicates work a function out in any case. These do not.
template <Constraint (*Is)(Int, Int, Int)>
void function_of_two(Call& call) {
    call.post(Is(call.integer(2), call.integer(0), call.integer(1)));
}
void whole_maximum(Call& call) { call.post(cp::is_maximum(call.integer(0), call.integers(1))); }
void whole_element(Call& call) {
    call.post(cp::is_element(call.integer(2), call.integers(1), call.integer(0), 1));
}

void name_interval(const Arguments& named, cp::Model& model) {
    require_size(named, 6);
    cp::Interval interval(named.integer(1), named.integer(2), named.integer(3), named.boolean(4));
    interval.size_if_present = named.integer(5);
    model.name_interval(unescaped(named.text(0)), interval);
}

void name_fleet(const Arguments& named, cp::Model& model) {
    require_size(named, 6);
    const cp::Fleet fleet{unescaped(named.text(0)), named.integers(1), named.integers(2),
                          named.booleans(3),        named.booleans(4), named.integers(5)};
    const std::size_t places = fleet.vehicle.size(), vehicles = fleet.used.size();
    if (places == 0 || fleet.visited.size() != places ||
        fleet.successors.size() != vehicles + places - 1 ||
        (!fleet.returns.empty() && fleet.returns.size() != vehicles))
        named.fail("has arrays whose lengths do not fit together");
    model.name_fleet(fleet);
}

}  // namespace

std::span<const Predicate> saved_predicates() {
    static constexpr auto predicates = std::to_array<Predicate>({
        {"bt_format", 1, check_format},
        {"bt_set_not_in", 2, outside_set},
        {"bt_int_times", 3, function_of_two<cp::is_product>},
        {"bt_int_div", 3, function_of_two<cp::is_quotient>},
        {"bt_int_mod", 3, function_of_two<cp::is_remainder>},
        {"bt_int_pow", 3, function_of_two<cp::is_power>},
        {"bt_array_int_maximum", 2, whole_maximum},
        {"bt_array_var_int_element", 3, whole_element},
    });
    return predicates;
}

bool apply_saved_annotation(const Arguments& annotation, cp::Model& model) {
    const std::string_view name = annotation.name();
    if (name == "bt_interval") {
        name_interval(annotation, model);
    } else if (name == "bt_fleet") {
        name_fleet(annotation, model);
    } else if (name == "bt_explain_infeasibility") {
        model.explain_infeasibility();
    } else {
        return false;
    }
    return true;
}

Expression view_from(const Arguments& view, Expression::Kind kind, cp::Model& model) {
    require_size(view, 3);
    const Value sign = view.constant(0);
    if ((sign != 1 && sign != -1) || kind > Expression::Kind::boolean)
        view.fail("is for an integer or a Boolean, and takes 1 or -1 in argument 1");
    const Int x = view.integer(1);
    const Value offset = (sign * cp::Sum(x) + view.constant(2)).constant;
    const Int result(x.id ^ (sign < 0 ? 1U : 0U), offset);
    const bool is_literal =
        view[1].kind == Expression::Kind::boolean && view.constant(2) == (sign < 0 ? 1 : 0);
    if (kind == Expression::Kind::boolean && !is_literal) model.restrict_domain(result, {{0, 1}});
    return {kind, result.id, result.offset};
}

std::string unescaped(std::string_view quoted) {
    std::string text;
    for (std::size_t at = 0; at < quoted.size(); ++at) {
        const char escape = quoted[at] == '\\' && at + 1 < quoted.size() ? quoted[++at] : '\0';
        const char* digits = quoted.data() + at + 1;
        unsigned char byte = 0;
        if (escape == 'x' && at + 2 < quoted.size() &&
            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            text += static_cast<char>(byte);
            at += 2;
        } else {
            text += escape == 'n' ? '\n' : escape == 't' ? '\t' : quoted[at];
        }
    }
    return text;
}

}  // namespace flatzinc
