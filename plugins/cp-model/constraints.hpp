// Each kind of CP-SAT constraint, as constraints of bt.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "variables.hpp"

namespace cp_model {

// For messages, such as "linear #12", or "linear #12 (budget)" if the constraint has a name.
std::string title_of(const proto::Constraint& constraint, int index);

class Constraints {
public:
    Constraints(const proto::Model& source, Variables& variables, bt::cp::Model& model)
        : source_(source), variables_(variables), model_(model) {}

    void add(int index);
    void restrict_objective(const Sum& sum, Numbers domain);

private:
    void state(bt::cp::Constraint constraint);
    Bool all_hold(std::vector<Bool> literals);
    Bool has_value(Int x, Value value);
    Ints either_form(References older, const Expressions& newer);

    void add_clause(const proto::Constraint& constraint);
    void add_linear(const Sum& sum, Numbers domain);
    void add_product(const proto::Function& product);
    void add_division(const proto::Function& division, bool is_remainder);
    void add_element(const proto::Element& element);
    void add_table(const proto::Table& table);
    void add_automaton(const proto::Automaton& automaton);
    template <class Graph>
    void add_graph(const Graph& graph);

    const bt::cp::Interval& interval_at(int index);
    std::vector<bt::cp::Interval> intervals_at(References indices);
    void add_interval(int index);
    void add_cumulative(const proto::Cumulative& cumulative);
    void add_reservoir(const proto::Reservoir& reservoir);

    const proto::Model& source_;
    Variables& variables_;
    bt::cp::Model& model_;
    std::unordered_map<int, bt::cp::Interval> intervals_;
    std::map<std::tuple<std::uint32_t, Value, Value>, Bool> value_literals_;

    // Of the constraint that is being added.
    std::string label_;
    bool is_named_ = false;
    Bool condition_ = true;
};

}  // namespace cp_model
