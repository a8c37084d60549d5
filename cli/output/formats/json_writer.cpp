#include "cli/output/formats/json_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstring>
#include <utility>

#include "host/boundary.hpp"
#include "host/input/encoding.hpp"

namespace bt::cli {
namespace {

template <class Write>
void for_plugin(void* context, const char* name, const Write& write) {
    host::called_back([&] {
        write(*static_cast<JsonWriter*>(context), name == nullptr ? std::string_view() : name);
    });
}

}  // namespace

inline void JsonWriter::quoted(std::string_view value) {
    static constexpr auto is_special = [] {
        std::array<bool, 256> table{};
        for (std::size_t c = 0; c < table.size(); ++c)
            table[c] = c < ' ' || c >= 0x80 || c == '"' || c == '\\';
        return table;
    }();
    char* next = room_for(value.size() + 2);
    *next++ = '"';
    for (const char c : value) {
        if (is_special[static_cast<unsigned char>(c)]) return escaped(value);
        *next++ = c;
    }
    *next = '"';
    size_ += value.size() + 2;
}

void JsonWriter::escaped(std::string_view value) {
    put("\"");
    for (const char c : host::valid_utf8(value)) {
        if (c == '"' || c == '\\') put("\\");
        static_cast<unsigned char>(c) < ' ' ? put(fmt::format("\\u{:04x}", static_cast<int>(c)))
                                            : put({&c, 1});
    }
    put("\"");
}

[[gnu::always_inline]] inline void JsonWriter::begin_value(const Name& name) {
    if (!std::exchange(is_first_, false)) put(", ");
    if (closers_.back() != '}') return;
    if (name.quoted_size_ != 0) {
        std::memcpy(room_for(sizeof name.quoted_), name.quoted_.data(), sizeof name.quoted_);
        size_ += name.quoted_size_;
        return;
    }
    quoted(name.text_);
    put(": ");
}

template <class Number>
inline JsonWriter& JsonWriter::digits(const Name& name, Number value) {
    constexpr std::size_t most = 32;
    begin_value(name);
    char* const first = room_for(most);
    if (std::integral<Number> && value >= 0 && value < 10) {
        *first = static_cast<char>('0' + value);
        ++size_;
        return *this;
    }
    size_ += static_cast<std::size_t>(std::to_chars(first, first + most, value).ptr - first);
    return *this;
}

// Most of a grid's or a board's values are such, and they need no check of a name.
inline bool JsonWriter::try_next_digit(std::int64_t value) {
    const std::size_t size = size_;
    if (value < 0 || value > 9 || is_first_ || closers_.back() != ']' || size + 3 > out_.size())
        return false;
    size_ = size + 3;
    std::ranges::copy(std::array{',', ' ', static_cast<char>('0' + value)}, &out_[size]);
    return true;
}

JsonWriter& JsonWriter::literal(const Name& name, std::string_view value) {
    begin_value(name);
    put(value);
    return *this;
}

JsonWriter& JsonWriter::open(const Name& name, char opener, char closer) {
    begin_value(name);
    put({&opener, 1});
    closers_ += closer;
    is_first_ = true;
    return *this;
}

JsonWriter& JsonWriter::close() {
    put({&closers_.back(), 1});
    closers_.pop_back();
    is_first_ = false;
    return *this;
}

JsonWriter& JsonWriter::text(const Name& name, std::string_view value) {
    begin_value(name);
    quoted(value);
    return *this;
}

JsonWriter& JsonWriter::number(const Name& name, std::uint64_t value) {
    return digits(name, value);
}

JsonWriter& JsonWriter::number(const Name& name, std::optional<Decimal> value) {
    return value ? literal(name, value->text()) : null(name);
}

JsonWriter& JsonWriter::real(const Name& name, std::optional<double> value) {
    return value && std::isfinite(*value) ? digits(name, *value) : null(name);
}

std::string JsonWriter::finish() {
    while (!closers_.empty()) close();
    put("\n");
    out_.resize(size_);
    return std::move(out_);
}

std::string json_text(std::string_view text) {
    const std::string line = JsonWriter().text("", text).finish();
    constexpr std::string_view before = "{\"\": ";
    return line.substr(before.size(), line.size() - before.size() - 2);
}

bt_data JsonWriter::plugin_face() {
    return {
        .size = sizeof(bt_data),
        .context = this,
        .open =
            [](void* context, const char* name, bool is_array) {
                for_plugin(context, name, [&](JsonWriter& json, std::string_view key) {
                    is_array ? json.array(key) : json.object(key);
                });
            },
        .close =
            [](void* context) {
                for_plugin(context, nullptr, [](JsonWriter& json, std::string_view /*key*/) {
                    if (json.closers_.size() > json.floor_) json.close();
                });
            },
        .number =
            [](void* context, const char* name, std::int64_t digits, std::uint32_t places) {
                if (places == 0 && static_cast<JsonWriter*>(context)->try_next_digit(digits))
                    return;
                for_plugin(context, name, [&](JsonWriter& json, std::string_view key) {
                    places == 0
                        ? json.digits(key, digits)
                        : json.number(key,
                                      Decimal{digits, static_cast<int>(std::min(places, 1000U))});
                });
            },
        .boolean =
            [](void* context, const char* name, bool value) {
                for_plugin(context, name, [&](JsonWriter& json, std::string_view key) {
                    json.boolean(key, value);
                });
            },
        .text =
            [](void* context, const char* name, const char* text, std::size_t length) {
                for_plugin(context, name, [&](JsonWriter& json, std::string_view key) {
                    json.text(key, {text, length});
                });
            },
    };
}

}  // namespace bt::cli
