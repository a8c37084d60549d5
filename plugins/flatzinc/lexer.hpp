// FlatZinc's tokens, read as the input arrives: a line may be of any length.
#pragma once

#include <bt/reader.hpp>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace flatzinc {

// A token of one character is that character.
enum class Token : char {
    end = 0,
    name = 'n',
    integer = 'i',
    real = 'r',
    string = '"',
    dots = '.',
    annotates = 'a',  // ::
    colon = ':',
    semicolon = ';',
    comma = ',',
    equals = '=',
    open = '(',
    close = ')',
    open_array = '[',
    close_array = ']',
    open_set = '{',
    close_set = '}',
};

class Lexer {
public:
    explicit Lexer(bt::Reader& reader);

    void advance();
    Token token() const { return token_; }
    // As it is written. It is valid until the next token.
    std::string_view text() const { return {start_, next_}; }
    std::int64_t integer() const { return integer_; }
    double real() const;
    std::uint64_t line() const { return line_; }

    bool is_word(std::string_view word) const { return token_ == Token::name && text() == word; }
    bool accept(Token wanted) {
        if (token_ != wanted) return false;
        advance();
        return true;
    }
    bool accept(std::string_view word) { return is_word(word) && accept(Token::name); }
    void expect(Token wanted, std::string_view what) {
        if (!accept(wanted)) unexpected(what);
    }
    void expect(std::string_view word) {
        if (!accept(word)) unexpected(bt::quote(word));
    }

    [[noreturn]] void unexpected(std::string_view what) const;
    [[noreturn]] void fail(const std::string& cause) const { bt::Reader::fail_at(line_, cause); }

private:
    bool refill();
    char peek(std::size_t ahead);
    template <class Belongs>
    void skip_while(Belongs belongs);
    void skip_blanks();
    void read_number();
    void read_string();

    bt::Reader& reader_;
    std::string buffer_;  // its final zero ends every scan
    const char* start_;   // of the token
    const char* next_;
    Token token_ = Token::end;
    std::int64_t integer_ = 0;
    std::uint64_t line_ = 1;
};

}  // namespace flatzinc
