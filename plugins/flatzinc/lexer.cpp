#include "lexer.hpp"

#include <array>
#include <bt/stop.hpp>
#include <charconv>

namespace flatzinc {
namespace {

constexpr auto is_digit = [](char c) { return c >= '0' && c <= '9'; };

constexpr std::array<bool, 256> name_parts = [] {
    std::array<bool, 256> parts{};
    for (std::size_t c = 0; c < parts.size(); ++c)
        parts[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    parts['_'] = true;
    return parts;
}();
constexpr auto is_name_part = [](char c) { return name_parts[static_cast<unsigned char>(c)]; };

}  // namespace

Lexer::Lexer(bt::Reader& reader) : reader_(reader), start_(buffer_.data()), next_(start_) {
    advance();
}

// It keeps the token that is being read.
bool Lexer::refill() {
    bt::throw_if_stopped();
    const std::string_view more = reader_.next_bytes(std::size_t{1} << 16);
    const std::ptrdiff_t scanned = next_ - start_;
    buffer_.erase(0, static_cast<std::size_t>(start_ - buffer_.data()));
    buffer_ += more;
    start_ = buffer_.data();
    next_ = start_ + scanned;
    return !more.empty();
}

inline char Lexer::peek(std::size_t ahead) {
    while (next_ + ahead >= buffer_.data() + buffer_.size()) {
        if (!refill()) return '\0';
    }
    return next_[ahead];
}

template <class Belongs>
void Lexer::skip_while(Belongs belongs) {
    do {
        const char* next = next_;
        while (belongs(*next)) ++next;
        next_ = next;
    } while (next_ == buffer_.data() + buffer_.size() && refill());
}

inline void Lexer::skip_blanks() {
    while (true) {
        start_ = next_;
        const char c = peek(0);
        if (static_cast<signed char>(c) > '%') return;
        if (c == ' ' || c == '\t' || c == '\f' || c == '\x1a') {
            ++next_;
        } else if (c == '\n' || c == '\r') {
            next_ += c == '\r' && peek(1) == '\n' ? 2 : 1;
            // An error at the end of the file is on its last line.
            if (peek(0) != '\0') ++line_;
        } else if (c == '%') {
            skip_while([](char part) { return part != '\n' && part != '\r' && part != '\0'; });
        } else if (c == '\xc2' && peek(1) == '\xa0') {  // a no-break space
            next_ += 2;
        } else {
            return;
        }
    }
}

void Lexer::read_number() {
    const bool is_negative = *next_ == '-';
    if (!is_digit(*next_)) ++next_;
    const std::size_t sign_length = text().size();
    token_ = Token::integer;
    skip_while(is_name_part);
    const bool is_prefixed = text().size() > sign_length + 2 && start_[sign_length] == '0' &&
                             (start_[sign_length + 1] == 'x' || start_[sign_length + 1] == 'o');
    if (!is_prefixed && peek(0) == '.' && is_digit(peek(1))) {
        token_ = Token::real;
        ++next_;
        skip_while(is_name_part);
    }
    if (!is_prefixed && (next_[-1] == 'e' || next_[-1] == 'E') &&
        (peek(0) == '-' || peek(0) == '+')) {
        ++next_;
        skip_while(is_name_part);
    }
    const int base = !is_prefixed ? 10 : start_[sign_length + 1] == 'x' ? 16 : 8;
    const std::string_view digits = text().substr(sign_length + (is_prefixed ? 2 : 0));
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), integer_, base);
    if (digits == "infinity") {
        integer_ = INT64_MAX;
    } else if (end != next_ || digits.empty()) {
        double number = 0;
        if (digits.empty() || is_prefixed || !is_digit(digits.front()) ||
            std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr != next_)
            fail(bt::quote(text()) + " is not a number");
        token_ = Token::real;
    } else if (error != std::errc()) {
        fail("the number " + bt::quote(text()) + " does not fit in 64 bits");
    }
    if (is_negative && token_ == Token::integer) integer_ = -integer_;
}

void Lexer::read_string() {
    token_ = Token::string;
    ++next_;
    while (true) {
        const char c = peek(0);
        if (c == '\0' || c == '\n' || c == '\r') fail("a string has no closing quote");
        next_ += c == '\\' && (peek(1) == '"' || peek(1) == '\\') ? 2 : 1;
        if (c == '"') return;
    }
}

void Lexer::advance() {
    skip_blanks();
    const char c = *next_;
    if (is_digit(c) || c == '-' || c == '+') {
        read_number();
    } else if (is_name_part(c)) {
        token_ = Token::name;
        skip_while(is_name_part);
    } else if (c == ',' || c == ';' || c == '(' || c == ')' || c == '[' || c == ']' || c == '{' ||
               c == '}' || c == '=' || (c == ':' && peek(1) != ':')) {
        token_ = static_cast<Token>(c);
        ++next_;
    } else if (c == ':' || (c == '.' && peek(1) == '.')) {
        token_ = c == ':' ? Token::annotates : Token::dots;
        next_ += 2;
    } else if (c == '"') {
        read_string();
    } else if (next_ == buffer_.data() + buffer_.size()) {
        token_ = Token::end;
    } else if (c > ' ' && c < '\x7f') {
        fail("FlatZinc has no " + bt::quote({next_, 1}) +
             " here; run a MiniZinc model with minizinc --solver bt");
    } else {
        fail("byte " + std::to_string(static_cast<unsigned char>(c)) +
             " is no part of FlatZinc; is the file compressed, or in another encoding?");
    }
}

double Lexer::real() const {
    double number = 0;
    if (std::from_chars(start_ + (*start_ == '+' ? 1 : 0), next_, number).ec != std::errc())
        fail("the number " + bt::quote(text()) + " does not fit in a float");
    return number;
}

void Lexer::unexpected(std::string_view what) const {
    fail("expected " + std::string(what) + ", but " +
         (token_ == Token::end ? "the file ends" : "found " + bt::quote(text())));
}

}  // namespace flatzinc
