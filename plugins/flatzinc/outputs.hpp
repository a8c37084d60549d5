// The variables that a solution shows.
#pragma once

#include <bt/constraints/model.hpp>
#include <bt/solution.hpp>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "floats.hpp"

namespace flatzinc {

class Output {
public:
    // A single variable has no index sets.
    Output(std::string name, Expression::Kind kind, std::span<const Expression> items,
           std::vector<Range> index_sets, const Expressions& parts);

    // So that solutions differ in it.
    void show_in(bt::cp::Model& model) const;
    // The same for floats, once they have been posted.
    void show_floats_in(bt::cp::Model& model, const Floats& floats);

    // As an assignment: x = array1d(1..2, [3, 4]);
    void print(const bt::cp::Solution& solution, std::string& text) const;
    void add_to(bt::Data& data, const bt::cp::Solution& solution) const;

private:
    std::size_t size() const { return variables_.size() + sets_.size(); }
    bt::Decimal decimal(std::size_t item, const bt::cp::Solution& solution) const;
    std::string item_text(std::size_t item, const bt::cp::Solution& solution) const;
    void add_slice(bt::Data& data, const char* name, std::size_t dimension, std::size_t& next_item,
                   const bt::cp::Solution& solution) const;

    std::string name_;
    Expression::Kind kind_;
    std::vector<Range> index_sets_;
    std::vector<std::size_t> lengths_;  // of the index sets; just one if there are no items
    Ints variables_;                    // of floats, their numerators
    std::vector<Expression> floats_;
    std::vector<Value> denominators_;
    std::vector<Set> sets_;
};

}  // namespace flatzinc
