// Writes JSON as it goes. Numbers keep their exact digits, which a library's doubles would not,
// and any bytes make valid text.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <bt/decimal.hpp>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/input/encoding.hpp"

namespace bt::cli {

// In quotes. YAML reads it as JSON does.
inline std::string json_text(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : host::valid_utf8(text)) {
        if (c == '"' || c == '\\') quoted += '\\';
        static_cast<unsigned char>(c) < ' '
            ? quoted += fmt::format("\\u{:04x}", static_cast<int>(c))
            : quoted += c;
    }
    return quoted += '"';
}

// It starts inside an object. A name is ignored inside an array.
class JsonWriter {
public:
    using Name = std::string_view;

    JsonWriter() { put("{"); }

    JsonWriter& object(Name name) { return open(name, "{", '}'); }
    JsonWriter& array(Name name) { return open(name, "[", ']'); }

    JsonWriter& close() {
        put({&closers_.back(), 1});
        closers_.pop_back();
        is_first_ = false;
        return *this;
    }

    std::size_t depth() const { return closers_.size(); }

    // A value that is JSON already.
    JsonWriter& literal(Name name, std::string_view value) {
        begin_value(name);
        put(value);
        return *this;
    }

    JsonWriter& null(Name name) { return literal(name, "null"); }
    JsonWriter& boolean(Name name, bool value) { return literal(name, value ? "true" : "false"); }

    JsonWriter& text(Name name, std::string_view value) {
        begin_value(name);
        put_quoted(value);
        return *this;
    }

    JsonWriter& number(Name name, std::uint64_t value) { return digits(name, value); }

    JsonWriter& number(Name name, std::optional<Decimal> value) {
        if (!value) return null(name);
        return value->places == 0 ? digits(name, value->digits) : literal(name, value->text());
    }

    JsonWriter& real(Name name, std::optional<double> value) {
        return value && std::isfinite(*value) ? digits(name, *value) : null(name);
    }

    JsonWriter& texts(Name name, const std::vector<std::string>& values) {
        array(name);
        for (const std::string& value : values) text("", value);
        return close();
    }

    // Closes all that is open, for `literal`.
    std::string finish_value() {
        while (depth() != 0) close();
        out_.resize(size_);
        return std::move(out_);
    }

    // The same, as a line.
    std::string finish() { return finish_value() + '\n'; }

private:
    JsonWriter& open(Name name, std::string_view opener, char closer) {
        literal(name, opener);
        closers_ += closer;
        is_first_ = true;
        return *this;
    }

    JsonWriter& digits(Name name, auto value) {
        constexpr std::size_t most = 32;
        begin_value(name);
        char* const first = room_for(most);
        size_ += static_cast<std::size_t>(std::to_chars(first, first + most, value).ptr - first);
        return *this;
    }

    [[gnu::always_inline]] void begin_value(Name name) {
        if (!std::exchange(is_first_, false)) put(", ");
        if (closers_.back() != '}') return;
        put_quoted(name);
        put(": ");
    }

    void put_quoted(std::string_view text) {
        const auto is_plain = [](unsigned char c) {
            return c >= ' ' && c < 0x80 && c != '"' && c != '\\';
        };
        if (!std::ranges::all_of(text, is_plain)) return put(json_text(text));
        put("\"");
        put(text);
        put("\"");
    }

    [[gnu::always_inline]] void put(std::string_view bytes) {
        std::copy_n(bytes.data(), bytes.size(), room_for(bytes.size()));
        size_ += bytes.size();
    }

    // Where the next bytes go. Listing solutions took a fifth longer by appending to a string.
    [[gnu::always_inline]] char* room_for(std::size_t bytes) {
        if (size_ + bytes > out_.size()) [[unlikely]]
            out_.resize(2 * (size_ + bytes));
        return out_.data() + size_;
    }

    std::string out_ = std::string(1500, ' ');  // written as far as `size_`
    std::size_t size_ = 0;
    std::string closers_ = "}";
    bool is_first_ = true;  // of the values in what is open
};

}  // namespace bt::cli
