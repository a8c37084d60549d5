// A linear and Boolean model as rows, each a sum that must stay within a limit, and the decisions
// that add to them. One decision stands for Booleans of which exactly one is true, or for a
// variable with the others that follow from it, so a move of it is a compound move.
#pragma once

#include <optional>
#include <vector>

#include "constraints/search/compiled_model.hpp"

namespace bt::cp {

struct RowProblem {
    struct Entry {
        std::uint32_t index;  // of a row in a column, and of a column in a row
        Value amount;
    };
    // A decision takes one of its columns. A wide one has a single column, and takes it any number
    // of times up to `most`.
    struct Decision {
        std::uint32_t first_column, columns;
        Value most = 0;
        bool is_proposed = true;  // or else it follows from the others

        bool is_wide() const { return most != 0; }
    };
    struct Column {
        std::uint32_t decision;
        VariableValue selector;  // of a wide decision, its value at 0
        double cost = 0;
    };
    // Each unit of the sum above `free` has this price, which stands for a slack variable.
    struct Row {
        Value limit, free;
        double price = 0;
    };

    std::vector<Decision> decisions;
    std::vector<Column> columns;
    std::vector<Row> rows;
    Lists<Entry> by_column, by_row;
};

// Whether it has only the kinds of constraint that may become rows.
bool may_have_rows(const Formulation& model);
// Nothing if some constraint cannot. The store is at its root.
std::optional<RowProblem> read_rows(const Formulation& model, const Store& root);

}  // namespace bt::cp
