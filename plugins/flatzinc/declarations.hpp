// Reads the declarations of parameters and variables, and makes the variables.
#pragma once

#include <bt/constraints/model.hpp>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "annotations.hpp"
#include "expression_reader.hpp"
#include "outputs.hpp"

namespace flatzinc {

class Declarations {
public:
    Declarations(Lexer& lexer, ExpressionReader& expressions, Annotations& annotations,
                 bt::cp::Model& model, Floats& floats, std::vector<Output>& outputs)
        : lexer_(lexer),
          expressions_(expressions),
          annotations_(annotations),
          model_(model),
          floats_(floats),
          outputs_(outputs) {}

    // One declaration, up to its semicolon.
    void read();

private:
    void read_type();
    void read_annotations();
    void read_index_sets();
    Arguments read_arguments(std::string_view annotation);
    Expression make_variable();
    Expression make_array();
    void check_item(Expression item);
    void check_value(Expression value);

    Lexer& lexer_;
    ExpressionReader& expressions_;
    Annotations& annotations_;
    bt::cp::Model& model_;
    Floats& floats_;
    std::vector<Output>& outputs_;

    // Of the declaration that is being read. They are members so that their memory is used again.
    std::string name_, saved_name_;
    std::optional<Expression> view_;  // of another variable, in a saved model
    Expression::Kind kind_ = Expression::Kind::integer;
    std::optional<std::size_t> length_;  // of an array
    bool is_variable_ = false, has_domain_ = false, is_output_ = false;
    bt::cp::Model::Role role_ = bt::cp::Model::Role::decision;
    std::vector<Range> domain_, index_sets_;
    std::vector<RealRange> real_domain_;
};

}  // namespace flatzinc
