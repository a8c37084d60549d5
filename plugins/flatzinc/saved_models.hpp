// What `Model::save` writes beyond standard FlatZinc. docs/saving.md describes it.
#pragma once

#include <bt/constraints/model.hpp>
#include <span>
#include <string>
#include <string_view>

#include "predicates.hpp"

namespace flatzinc {

std::span<const Predicate> saved_predicates();

// An annotation of the solve item. False if it is none of these.
bool apply_saved_annotation(const Arguments& annotation, bt::cp::Model& model);

// What a variable with the annotation bt_view(sign, x, offset) stands for.
Expression view_from(const Arguments& view, Expression::Kind kind, bt::cp::Model& model);

// The text of a string, from what lies between its quotes.
std::string unescaped(std::string_view quoted);

}  // namespace flatzinc
