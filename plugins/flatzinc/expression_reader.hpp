// Reads expressions, and knows what each declared name stands for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "expression.hpp"
#include "lexer.hpp"
#include "tables/name_table.hpp"

namespace flatzinc {

class ExpressionReader {
public:
    explicit ExpressionReader(Lexer& lexer) : lexer_(lexer) {}

    Expression read() { return read(Context::value); }
    // Here a name that is not declared is an annotation.
    Expression read_annotation() { return read(Context::annotation); }
    // In parentheses. They come as an array.
    Expression read_arguments() { return read_list(Context::value, Token::close, pending_.size()); }
    // Whatever is in parentheses, if the next token opens them.
    void skip_arguments();
    // A range, a list in braces, or a union of those. False if it is of floats.
    bool read_ranges(std::vector<Range>& ranges);
    // What that has just read, as floats.
    std::span<const RealRange> real_ranges() const { return real_ranges_; }

    bool declare(std::string_view name, Expression value) { return symbols_.add(name, value); }
    Expression add_set(Set added);
    Expressions& parts() { return parts_; }

    // Frees what was read since the last `keep`.
    void drop();
    void keep();

private:
    enum class Context : std::uint8_t { value, annotation };

    Expression read(Context context);
    Expression read_name(Context context);
    Expression read_list(Context context, Token closing, std::size_t first_pending);
    Expression read_array_with_indices(Context context);
    bool add_ranges(std::vector<Range>& ranges);
    bool add_unions(std::vector<Range>& ranges);
    Expression add_string(std::string_view text);
    Value read_integer();

    Lexer& lexer_;
    tables::NameTable<Expression> symbols_;
    Expressions parts_;
    std::size_t kept_items_ = 0, kept_sets_ = 0;
    std::vector<Expression> pending_;  // the items of the lists that are open
    std::vector<RealRange> real_ranges_;
    unsigned depth_ = 0;
};

}  // namespace flatzinc
