#include "lines.hpp"

#include <algorithm>
#include <charconv>

namespace clique {

std::optional<double> real_number(std::string_view field) {
    if (field.starts_with('+')) field.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(field.begin(), field.end(), number);
    if (error != std::errc{} || end != field.end() || field.back() > '9') return std::nullopt;
    return number;
}

std::size_t bits_at_end(std::span<const std::string_view> fields) {
    const auto is_bit = [](std::string_view field) {
        const std::optional<double> number = real_number(field);
        return number == 0.0 || number == 1.0;
    };
    return static_cast<std::size_t>(std::find_if_not(fields.rbegin(), fields.rend(), is_bit) -
                                    fields.rbegin());
}

bool Lines::split(std::string_view line) {
    text_ = line;
    fields_.clear();
    std::string_view rest = bt::before(line, "#");
    const bool has_comment = rest.size() != line.size();
    for (std::string_view field; !(field = bt::take_field(rest, ",;[]")).empty();)
        fields_.push_back(field);
    if (fields_.empty()) return !has_comment;
    if (fields_[0].starts_with('%')) {
        if (banner_.empty() && bt::lower_case(fields_[0]).ends_with("%matrixmarket"))
            banner_ = bt::lower_case(line);
        return false;
    }
    // The third row of a matrix may well be named c.
    return !is_letter(fields_[0], 'c') ||
           (names_rows_ && fields_.size() > 3 && bits_at_end(fields_) + 1 == fields_.size());
}

bool Lines::next_or_blank() {
    if (next_held_ < held_.size()) {
        number_ = held_[next_held_].number;
        split(held_[next_held_++].text);
        return true;
    }
    while (const auto line = reader_.next_line()) {
        number_ = reader_.line_number();
        if (split(*line)) return true;
    }
    fields_.clear();
    return false;
}

bool Lines::next() {
    while (next_or_blank()) {
        if (!fields_.empty()) return true;
    }
    return false;
}

bool Lines::next_starts_with(std::string_view letters) {
    copy_ = text_;
    split(copy_);
    const auto line = reader_.next_line();
    if (line) reader_.put_back();
    return line && !line->empty() && letters.find(line->front()) != std::string_view::npos;
}

Sample Lines::sample() {
    constexpr std::size_t most_lines = 1000;
    constexpr std::size_t most_bytes = 1 << 20;
    names_rows_ = !real_number(fields_.front());
    Sample sample;
    for (std::size_t bytes = 0; !sample.is_whole && held_.size() < most_lines &&
                                (bytes < most_bytes || sample.lines.size() < 4);) {
        bytes += text_.size();
        held_.push_back({std::string(text_), number_});
        split(held_.back().text);
        if (!fields_.empty()) {
            sample.lines.push_back(fields_);
            sample.positions.push_back(held_.size() - 1);
        }
        next_held_ = held_.size();
        sample.is_whole = !next_or_blank();
    }
    if (!sample.is_whole) held_.push_back({std::string(text_), number_});
    next_held_ = 0;
    next();
    return sample;
}

std::int64_t Lines::integer(std::string_view field, const char* what, std::int64_t least,
                            std::int64_t most) const {
    std::int64_t plain = 0;
    const auto [end, error] = std::from_chars(field.begin(), field.end(), plain);
    const std::optional<std::int64_t> number =
        error == std::errc{} && end == field.end() ? plain : bt::parse_integer(field);
    if (number && *number >= least && *number <= most) return *number;
    if (most < least) fail(std::string(what) + " is " + bt::quote(field) + ", but there are none");
    fail(std::string(what) + " is " + bt::quote(field) + "; expected a whole number from " +
         std::to_string(least) + " to " + std::to_string(most));
}

void Lines::refuse(const std::string& expected, const std::string& advice) const {
    std::string line;
    for (const std::string_view field : fields_) line.append(line.empty() ? "" : " ") += field;
    fail("expected " + expected +
         (fields_.empty() ? ", but the file ends here" : ", but this line is " + bt::quote(line)) +
         (advice.empty() ? "" : "; " + advice));
}

}  // namespace clique
