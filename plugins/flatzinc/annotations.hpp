// What the annotations of the solve item ask for, and which others are known.
#pragma once

#include <bt/constraints/model.hpp>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "call.hpp"

namespace flatzinc {

class Annotations {
public:
    Annotations(bt::cp::Model& model, const Expressions& parts) : model_(model), parts_(parts) {}

    // For one that bt does not act on. Unless it is known to ask nothing of a solver, the user is
    // told, once for each name.
    void ignore(std::string_view name, std::uint64_t line);

    void add_to_search(Expression annotation, std::uint64_t line);
    // After the annotations, for a set that is too wide to search by its failures.
    void branch_on_wide_sets();
    // Keeps the strategies to the search that the annotations describe, if they describe one.
    void follow();

private:
    std::string_view name_of(const Arguments& search, std::size_t index) const;
    void branch_on_integers(const Arguments& search, std::uint64_t line);
    void branch_on_sets(const Arguments& search, std::uint64_t line);
    void warm_start(const Arguments& start);
    bool set_restarts(const Arguments& annotation);

    bt::cp::Model& model_;
    const Expressions& parts_;
    bt::cp::Restarts restarts_;
    bool describes_search_ = false, is_free_ = false;
    std::set<std::string, std::less<>> ignored_{
        "add_to_output",
        "annotated_expression",
        "bounds",
        "bounds_propagation",
        "complete",
        "constraint_name",
        "ctx_mix",
        "ctx_neg",
        "ctx_pos",
        "ctx_root",
        "defines_var",
        "doc_comment",
        "domain",
        "domain_change_constraint",
        "empty_annotation",
        "expression_name",
        "is_defined_var",
        "is_reverse_map",
        "maybe_partial",
        "mzn_check_enum_var",
        "mzn_check_var",
        "mzn_constraint_name",
        "mzn_expression_name",
        "mzn_path",
        "mzn_rhs_from_assignment",
        "mzn_was_undefined",
        "no_cse",
        "no_output",
        "promise_ctx_antitone",
        "promise_ctx_monotone",
        "promise_total",
        "value_propagation",
        "var_is_introduced",
    };
};

}  // namespace flatzinc
