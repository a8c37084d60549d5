#include "expression_reader.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace flatzinc {

using enum Expression::Kind;

void ExpressionReader::keep() {
    kept_items_ = parts_.items.size();
    kept_sets_ = parts_.sets.size();
}

void ExpressionReader::drop() {
    parts_.items.resize(kept_items_);
    parts_.sets.resize(kept_sets_);
    parts_.strings.clear();
}

Expression ExpressionReader::add_set(Set added) {
    parts_.sets.push_back(std::move(added));
    return {set, 0, std::ssize(parts_.sets) - 1};
}

Expression ExpressionReader::add_string(std::string_view text) {
    parts_.strings.emplace_back(text);
    return {string, 0, std::ssize(parts_.strings) - 1};
}

Value ExpressionReader::read_integer() {
    if (lexer_.accept("infinity")) return bt::cp::unbounded;
    const Value value = lexer_.integer();
    lexer_.expect(Token::integer, "an integer");
    return value;
}

bool ExpressionReader::read_ranges(std::vector<Range>& ranges) {
    ranges.clear();
    real_ranges_.clear();
    const bool has_integers = add_ranges(ranges);
    return add_unions(ranges) && has_integers;
}

// MiniZinc writes a set with an infinite end as a union.
bool ExpressionReader::add_unions(std::vector<Range>& ranges) {
    bool has_integers = true;
    while (lexer_.accept("union")) has_integers &= add_ranges(ranges);
    normalise(ranges);
    return has_integers;
}

bool ExpressionReader::add_ranges(std::vector<Range>& ranges) {
    bool has_floats = false;
    const auto read_number = [&]() -> std::pair<Value, double> {
        if (lexer_.token() != Token::real) {
            const Value value = read_integer();
            const auto number = static_cast<double>(value);
            return {value, std::abs(value) == bt::cp::unbounded ? number * INFINITY : number};
        }
        has_floats = true;
        const double number = lexer_.real();
        lexer_.advance();
        return {0, number};
    };
    const auto add = [&](std::pair<Value, double> first, std::pair<Value, double> last) {
        ranges.emplace_back(first.first, last.first);
        real_ranges_.emplace_back(first.second, last.second);
    };
    if (lexer_.accept(Token::open_set)) {
        while (lexer_.token() != Token::close_set) {
            const auto number = read_number();
            add(number, number);
            if (!lexer_.accept(Token::comma)) break;
        }
        lexer_.expect(Token::close_set, "',' or '}'");
    } else {
        const auto first = read_number();
        lexer_.expect(Token::dots, "'..'");
        add(first, read_number());
    }
    return !has_floats;
}

Expression ExpressionReader::read_list(Context context, Token closing, std::size_t first_pending) {
    if (++depth_ > 200) lexer_.fail("brackets are nested more than 200 deep");
    lexer_.advance();
    while (lexer_.token() != closing) {
        const Expression item = read(context);
        pending_.push_back(item);
        if (!lexer_.accept(Token::comma)) break;
    }
    lexer_.expect(closing, closing == Token::close ? "',' or ')'" : "',' or ']'");
    --depth_;
    const auto items = std::span(pending_).subspan(first_pending);
    if (items.size() > UINT32_MAX) lexer_.fail("an array has more than 4294967295 items");
    const Expression list{array, static_cast<std::uint32_t>(items.size()),
                          std::ssize(parts_.items)};
    parts_.items.insert(parts_.items.end(), items.begin(), items.end());
    pending_.resize(first_pending);
    return list;
}

// In an annotation, MiniZinc writes an array that does not start at 1 as array1d(0..2, [4, 5, 6]).
Expression ExpressionReader::read_array_with_indices(Context context) {
    lexer_.advance();
    if (lexer_.token() != Token::open) lexer_.unexpected("'('");
    const auto arguments = parts_.items_of(read_list(context, Token::close, pending_.size()));
    if (arguments.empty() || arguments.back().kind != array)
        lexer_.fail("the index sets must be followed by an array");
    return arguments.back();
}

Expression ExpressionReader::read_name(Context context) {
    if (const std::optional<Expression> value = symbols_.find(lexer_.text())) {
        lexer_.advance();
        if (value->kind != array || !lexer_.accept(Token::open_array)) return *value;
        const Value index = read_integer();
        if (index < 1 || index > value->count) {
            lexer_.fail("index " + std::to_string(index) + " is outside 1.." +
                        std::to_string(value->count));
        }
        lexer_.expect(Token::close_array, "']'");
        return parts_.items_of(*value)[static_cast<std::size_t>(index - 1)];
    }
    if (lexer_.accept("true")) return {boolean, 0, 1};
    if (lexer_.accept("false")) return {boolean, 0, 0};
    if (const std::string_view name = lexer_.text();
        name.size() == 7 && name.starts_with("array") && name.ends_with('d'))
        return read_array_with_indices(context);
    if (context == Context::value) lexer_.fail(bt::quote(lexer_.text()) + " is not declared");
    const Expression name = add_string(lexer_.text());
    lexer_.advance();
    if (lexer_.token() != Token::open) {
        parts_.items.push_back(name);
        return {annotation, 1, std::ssize(parts_.items) - 1};
    }
    pending_.push_back(name);
    const Expression list = read_list(context, Token::close, pending_.size() - 1);
    return {annotation, list.count, list.at};
}

Expression ExpressionReader::read(Context context) {
    switch (lexer_.token()) {
        case Token::name: return read_name(context);
        case Token::open_array: return read_list(context, Token::close_array, pending_.size());
        case Token::integer: {
            const Value first = read_integer();
            if (!lexer_.accept(Token::dots)) return {integer, 0, first};
            Set literal{{{first, read_integer()}}, {}, {}};
            return add_unions(literal.ranges) ? add_set(std::move(literal))
                                              : Expression{real, 0, 0};
        }
        case Token::open_set: {
            Set literal;
            return read_ranges(literal.ranges) ? add_set(std::move(literal))
                                               : Expression{real, 0, 0};
        }
        case Token::real: {
            const double number = lexer_.real();
            lexer_.advance();
            if (lexer_.accept(Token::dots)) lexer_.expect(Token::real, "a float");
            return {real, 0, std::bit_cast<std::int64_t>(number)};
        }
        case Token::string: {
            const Expression text = add_string(lexer_.text().substr(1, lexer_.text().size() - 2));
            lexer_.advance();
            return text;
        }
        default: lexer_.unexpected("a value or a name");
    }
}

void ExpressionReader::skip_arguments() {
    if (!lexer_.accept(Token::open)) return;
    for (std::size_t open = 1; open != 0; lexer_.advance()) {
        const Token token = lexer_.token();
        if (token == Token::end || token == Token::semicolon) lexer_.unexpected("')'");
        if (token == Token::open) ++open;
        if (token == Token::close) --open;
    }
}

}  // namespace flatzinc
