// Writes JSON as it goes. Numbers keep their exact digits, which a library's doubles would not,
// and any bytes make valid text.
#pragma once

#include <bt/abi.h>

#include <algorithm>
#include <array>
#include <bt/decimal.hpp>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>

namespace bt::cli {

class JsonWriter {
public:
    // It is ignored inside an array. One that stands in the source is quoted when that is compiled.
    class Name {
    public:
        template <std::size_t Size>
        // NOLINTNEXTLINE(*-explicit-*,*-avoid-c-arrays): a literal is a name
        consteval Name(const char (&literal)[Size]) : quoted_{'"'}, quoted_size_(Size + 3) {
            static_assert(Size + 3 <= sizeof quoted_);
            std::copy_n("\": ", 3, std::copy_n(literal, Size - 1, &quoted_[1]));
        }
        template <std::convertible_to<std::string_view> Text>
            requires(!std::is_array_v<Text>)
        // NOLINTNEXTLINE(*-explicit-*): so is any text
        Name(const Text& text) : text_(text) {}

    private:
        friend JsonWriter;
        std::array<char, 32> quoted_{};
        std::size_t quoted_size_ = 0;
        std::string_view text_;
    };

    JsonWriter() { put("{"); }

    JsonWriter& object(const Name& name) { return open(name, '{', '}'); }
    JsonWriter& array(const Name& name) { return open(name, '[', ']'); }
    JsonWriter& close();

    JsonWriter& text(const Name& name, std::string_view value);
    JsonWriter& number(const Name& name, std::uint64_t value);
    JsonWriter& number(const Name& name, std::optional<Decimal> value);
    JsonWriter& real(const Name& name, std::optional<double> value);
    JsonWriter& boolean(const Name& name, bool value) {
        return literal(name, value ? "true" : "false");
    }
    JsonWriter& null(const Name& name) { return literal(name, "null"); }

    // A value that is JSON already.
    JsonWriter& literal(const Name& name, std::string_view value);

    // Lets a plugin add to the object that is open. Whatever it does, it stays inside.
    template <class Fill>
    JsonWriter& plugin_fields(const Fill& fill) {
        floor_ = closers_.size();
        fill(plugin_face());
        while (closers_.size() > floor_) close();
        return *this;
    }

    // Closes all that is open and ends the line.
    std::string finish();
    // The same with no end of line, for `literal`.
    std::string finish_value() {
        std::string text = finish();
        text.pop_back();
        return text;
    }

private:
    JsonWriter& open(const Name& name, char opener, char closer);
    void begin_value(const Name& name);
    void quoted(std::string_view value);
    void escaped(std::string_view value);
    template <class Number>
    JsonWriter& digits(const Name& name, Number value);
    bool try_next_digit(std::int64_t value);
    bt_data plugin_face();

    // Where the next bytes go. A batch of easy instances would spend a third of its time in
    // appending to a string.
    [[gnu::always_inline]] char* room_for(std::size_t bytes) {
        if (size_ + bytes > out_.size()) [[unlikely]]
            out_.resize(2 * (size_ + bytes));
        return out_.data() + size_;
    }
    [[gnu::always_inline]] void put(std::string_view bytes) {
        std::copy_n(bytes.data(), bytes.size(), room_for(bytes.size()));
        size_ += bytes.size();
    }

    std::string out_ = std::string(1500, ' ');  // written as far as `size_`
    std::size_t size_ = 0;
    std::string closers_ = "}";
    bool is_first_ = true;  // of the values in what is open
    std::size_t floor_ = 0;
};

// In quotes. YAML reads it as JSON does.
std::string json_text(std::string_view text);

}  // namespace bt::cli
