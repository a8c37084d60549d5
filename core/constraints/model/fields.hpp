// Walks over the fields of a plain struct, so that a kind of constraint need not say how it is
// hashed, or where its variables are.
#pragma once

#include <type_traits>
#include <utility>
#include <variant>

#include "constraints/model/literal.hpp"

namespace bt::cp {

// It converts to any field, so a struct has as many fields as it can be made from.
struct AnyField {
    template <class Field>
    operator Field() const;  // NOLINT(google-explicit-constructor)
};

template <class Struct, class Visit>
void for_each_field(Struct& object, const Visit& visit) {
    using Plain = std::remove_const_t<Struct>;
    using A = AnyField;
    const auto each = [&](auto&... fields) { (visit(fields), ...); };
    if constexpr (requires { Plain{A{}, A{}, A{}, A{}}; }) {
        auto& [first, second, third, fourth] = object;  // a struct may have four fields at most
        each(first, second, third, fourth);
    } else if constexpr (requires { Plain{A{}, A{}, A{}}; }) {
        auto& [first, second, third] = object;
        each(first, second, third);
    } else if constexpr (requires { Plain{A{}, A{}}; }) {
        auto& [first, second] = object;
        each(first, second);
    } else {
        auto& [only] = object;
        each(only);
    }
}

// Visits each view and number, however deep. A list gives its length first, as a std::size_t.
template <class Object, class Visit>
void for_each_leaf(Object& object, const Visit& visit) {
    using Plain = std::remove_const_t<Object>;
    const auto descend = [&](auto& part) { for_each_leaf(part, visit); };
    if constexpr (std::is_same_v<Plain, View> || std::is_scalar_v<Plain>) {
        visit(object);
    } else if constexpr (std::is_same_v<Plain, Range>) {
        descend(object.first);
        descend(object.second);
    } else if constexpr (requires { object.size(); }) {
        const std::size_t length = object.size();
        visit(length);
        for (auto& item : object) descend(item);
    } else if constexpr (requires { object.index(); }) {
        std::visit(descend, object);
    } else if constexpr (requires { typename Plain::element_type; }) {
        if constexpr (!std::is_abstract_v<typename Plain::element_type>) descend(*object);
    } else {
        for_each_field(object, descend);
    }
}

// A term is a view that a constraint reads. It may be changed unless the object is const.
template <class Object, class Visit>
void for_each_term(Object& object, const Visit& visit) {
    for_each_leaf(object, [&]<class Leaf>(Leaf& leaf) {
        if constexpr (std::is_same_v<const Leaf, const View>) visit(leaf);
    });
}

}  // namespace bt::cp
