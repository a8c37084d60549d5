#include "numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace tsptw {
namespace {

std::optional<double> real_in(std::string_view text) {
    if (text == "∞") return HUGE_VAL;
    if (text.starts_with('+')) text.remove_prefix(1);
    double real = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), real);
    if (error != std::errc{} || end != text.end() || std::isnan(real)) return std::nullopt;
    return real;
}

bool could_be_one_number(std::string_view field) {
    const std::size_t comma = field.find(',');
    return comma == std::string_view::npos ||
           (comma != 0 && comma + 1 != field.size() && comma == field.rfind(',') &&
            field.find_first_of(".\"") == std::string_view::npos);
}

// As in "1,5","2,5",3.
std::vector<std::string_view> fields_with_quotes(std::string_view line) {
    std::vector<std::string_view> result;
    for (bool is_quoted = false; !line.empty(); is_quoted = !is_quoted) {
        const std::string_view part = bt::before(line, "\"");
        line.remove_prefix(std::min(line.size(), part.size() + 1));
        std::vector<std::string_view> fields = bt::fields(part, ";");
        if (!is_quoted || fields.size() != 1 || !could_be_one_number(fields[0]))
            fields = bt::fields(part);
        result.insert(result.end(), fields.begin(), fields.end());
    }
    return result;
}

}  // namespace

std::string Number::text() const {
    if (exact) return exact->text();
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), real).ptr};
}

bool starts_with_number(std::string_view line) {
    const std::string_view field = bt::take_field(line);
    return bt::parse_decimal(field) || std::isfinite(real_in(field).value_or(HUGE_VAL));
}

std::optional<std::string_view> next_row(bt::Reader& reader) {
    while (const auto line = reader.next_line()) {
        std::string_view rest = *line;
        const std::string_view first = bt::take_field(rest);
        for (const char* error : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"}) {
            if (first == error) return line;
        }
        if (const auto content = bt::before(*line, "#"); !bt::fields(content).empty())
            return content;
    }
    return std::nullopt;
}

std::vector<std::string_view> NumberReader::split(std::string_view line, std::size_t wanted) {
    std::vector<std::string_view> by_all = bt::fields(line);
    if (line.find(',') == std::string_view::npos) return by_all;
    std::vector<std::string_view> joined = bt::fields(line, ";");
    const bool has_quotes = line.find('"') != std::string_view::npos;
    if (!std::ranges::all_of(joined, could_be_one_number) || joined.size() == 1) {
        if (has_quotes && by_all.size() != wanted) return fields_with_quotes(line);
        // A lone 1,5 may be the last number of a row that is wrapped.
        return joined.size() == 1 && wanted == 1 && could_be_one_number(joined[0]) ? joined
                                                                                   : by_all;
    }
    if (by_all.size() != wanted || given_ == ',' || !comma_example_.empty()) return joined;
    if (mixed_line_ == 0) mixed_line_ = reader_.line_number();
    return by_all;
}

Number NumberReader::read(std::string_view field, const char* what) {
    std::string text(field);
    std::ranges::replace(text, ',', '.');
    Number number{0, bt::parse_decimal(text), reader_.line_number()};
    const std::optional<double> real = real_in(number.exact ? number.exact->text() : text);
    if (!real)
        reader_.fail(std::string(what) + " is " + bt::quote(field) +
                     "; expected a number, such as 12 or 0.5");
    number.real = *real;
    const std::size_t mark = field.find_first_of(".,");
    if (mark == std::string_view::npos) return number;
    if (bt::could_mark_thousands(field)) {
        number.doubtful_mark = field[mark];
    } else if (std::string& example = field[mark] == '.' ? point_example_ : comma_example_;
               example.empty()) {
        example = field;
    }
    return number;
}

void NumberReader::settle(std::span<Number> numbers) const {
    if (mixed_line_ != 0 && !comma_example_.empty())
        bt::Reader::fail_at(mixed_line_,
                            "this line is short of a number, if its commas start "
                            "decimals as in " +
                                bt::quote(comma_example_));
    if (mixed_line_ != 0)
        bt::Reader::warn_at(mixed_line_,
                            "the commas here are taken to divide numbers, as the blanks do");
    bool has_noted = false;
    for (Number& number : numbers) {
        const char mark = std::exchange(number.doubtful_mark, 0);
        if (mark == 0) continue;
        const bt::Decimal thousands{*number.exact->with_places(3), 0};
        const bool has_alike = !(mark == '.' ? point_example_ : comma_example_).empty();
        const bool has_unlike = !(mark == '.' ? comma_example_ : point_example_).empty();
        const bool marks_thousands = given_ ? mark != *given_ : has_unlike && !has_alike;
        if (marks_thousands)
            number = {static_cast<double>(thousands.digits), thousands, number.line};
        if (given_ || (has_alike && !has_unlike)) continue;

        std::string text = bt::Decimal{thousands.digits, 3}.text();
        std::ranges::replace(text, '.', mark);
        text = bt::quote(text);
        if (!marks_thousands)
            bt::Reader::fail_at(
                number.line,
                text.append(" is ambiguous: it may be a decimal or ").append(thousands.text()) +=
                "; set params.decimal_mark to point or comma");
        if (!std::exchange(has_noted, true))
            bt::Reader::note(text.append(" is read as ") += thousands.text());
    }
}

}  // namespace tsptw
