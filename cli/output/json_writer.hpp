// Writes JSON as it goes. Numbers keep their exact digits, which a library's doubles would not,
// and any bytes make valid text.
#pragma once

#include <bt/abi.h>

#include <algorithm>
#include <bt/decimal.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace bt::cli {

// A name is ignored inside an array.
class JsonWriter {
public:
    JsonWriter() { put("{"); }

    JsonWriter& object(std::string_view name) { return open(name, '{', '}'); }
    JsonWriter& array(std::string_view name) { return open(name, '[', ']'); }
    JsonWriter& close();

    JsonWriter& text(std::string_view name, std::string_view value);
    JsonWriter& number(std::string_view name, std::uint64_t value);
    JsonWriter& number(std::string_view name, std::optional<Decimal> value);
    JsonWriter& real(std::string_view name, std::optional<double> value);
    JsonWriter& boolean(std::string_view name, bool value) {
        return literal(name, value ? "true" : "false");
    }
    JsonWriter& null(std::string_view name) { return literal(name, "null"); }

    // A value that is JSON already.
    JsonWriter& literal(std::string_view name, std::string_view value);

    // Lets a plugin fill an object. Whatever it does, it stays inside, and the object is closed.
    template <class Fill>
    JsonWriter& plugin_object(std::string_view name, const Fill& fill) {
        object(name);
        floor_ = closers_.size();
        fill(plugin_face());
        while (closers_.size() >= floor_) close();
        return *this;
    }

    // Closes all that is open and ends the line.
    std::string finish();

private:
    JsonWriter& open(std::string_view name, char opener, char closer);
    void begin_value(std::string_view name);
    void quoted(std::string_view value);
    void escaped(std::string_view value);
    template <class Number>
    JsonWriter& digits(std::string_view name, Number value);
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

    std::string out_ = std::string(1000, ' ');  // written as far as `size_`
    std::size_t size_ = 0;
    std::string closers_ = "}";
    bool is_first_ = true;  // of the values in what is open
    std::size_t floor_ = 0;
};

// In quotes. YAML reads it as JSON does.
std::string json_text(std::string_view text);

}  // namespace bt::cli
