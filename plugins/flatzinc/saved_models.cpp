#include "saved_models.hpp"

#include <algorithm>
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

struct ObjectiveAnnotation {
    std::string_view name;
    void (cp::Model::*set)(const cp::Sum&, unsigned);
};
constexpr auto objective_annotations = std::to_array<ObjectiveAnnotation>({
    {"bt_minimize", &cp::Model::minimize},
    {"bt_maximize", &cp::Model::maximize},
    {"bt_then_minimize", &cp::Model::then_minimize},
    {"bt_then_maximize", &cp::Model::then_maximize},
});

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

bool apply_saved_annotation(const Arguments& annotation, cp::Model& model) {
    const std::string_view name = annotation.name();
    if (name == "bt_interval") {
        name_interval(annotation, model);
    } else if (name == "bt_fleet") {
        name_fleet(annotation, model);
    } else if (const auto objective =
                   std::ranges::find(objective_annotations, name, &ObjectiveAnnotation::name);
               objective != objective_annotations.end()) {
        require_size(annotation, 2);
        const Value places = annotation.constant(1);
        if (places < 0 || places > 18) annotation.fail("takes 0 to 18 decimal places");
        (model.*objective->set)(annotation.integer(0), static_cast<unsigned>(places));
    } else if (name == "bt_distinguish_by") {
        require_size(annotation, 1);
        model.distinguish_by(annotation.integers(0));
    } else if (name == "bt_assume") {
        require_size(annotation, 1);
        model.assume(annotation.booleans(0));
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
