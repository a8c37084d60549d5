#include "cli/output/json_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "host/boundary.hpp"
#include "host/input/encoding.hpp"

namespace bt::cli {
namespace {

template <class Write>
void for_plugin(void* context, const char* name, const Write& write) {
    host::called_back(
        [&] { write(*static_cast<JsonWriter*>(context), name == nullptr ? "" : name); });
}

}  // namespace

void JsonWriter::quoted(std::string_view value) {
    const auto is_special = [](unsigned char c) {
        return c < ' ' || c >= 0x80 || c == '"' || c == '\\';
    };
    out_ += '"';
    if (std::ranges::none_of(value, is_special)) {
        out_.append(value) += '"';
        return;
    }
    for (const char c : host::valid_utf8(value)) {
        if (c == '"' || c == '\\') out_ += '\\';
        static_cast<unsigned char>(c) < ' ' ? out_ += fmt::format("\\u{:04x}", static_cast<int>(c))
                                            : out_ += c;
    }
    out_ += '"';
}

JsonWriter& JsonWriter::literal(std::string_view name, std::string_view value) {
    if (out_.back() != '{' && out_.back() != '[') out_ += ", ";
    if (closers_.back() == '}') {
        quoted(name);
        out_ += ": ";
    }
    out_ += value;
    return *this;
}

JsonWriter& JsonWriter::open(std::string_view name, char opener, char closer) {
    literal(name, {&opener, 1});
    closers_ += closer;
    return *this;
}

JsonWriter& JsonWriter::close() {
    out_ += closers_.back();
    closers_.pop_back();
    return *this;
}

JsonWriter& JsonWriter::text(std::string_view name, std::string_view value) {
    literal(name, "").quoted(value);
    return *this;
}

JsonWriter& JsonWriter::real(std::string_view name, std::optional<double> value) {
    if (!value || !std::isfinite(*value)) return null(name);
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.begin(), digits.end(), *value).ptr;
    return literal(name, {digits.cbegin(), end});
}

std::string JsonWriter::finish() {
    while (!closers_.empty()) close();
    return std::move(out_ += '\n');
}

std::string json_text(std::string_view text) {
    const std::string line = JsonWriter().text("", text).finish();
    constexpr std::string_view before = "{\"\": ";
    return line.substr(before.size(), line.size() - before.size() - 2);
}

bt_data JsonWriter::plugin_face() {
    using Name = std::string_view;
    return {
        .size = sizeof(bt_data),
        .context = this,
        .open =
            [](void* context, const char* name, bool is_array) {
                for_plugin(context, name, [&](JsonWriter& json, Name key) {
                    is_array ? json.array(key) : json.object(key);
                });
            },
        .close =
            [](void* context) {
                for_plugin(context, nullptr, [](JsonWriter& json, Name /*key*/) {
                    if (json.closers_.size() > json.floor_) json.close();
                });
            },
        .number =
            [](void* context, const char* name, std::int64_t digits, std::uint32_t places) {
                const Decimal number{digits, static_cast<int>(std::min(places, 1000U))};
                for_plugin(context, name,
                           [&](JsonWriter& json, Name key) { json.number(key, number); });
            },
        .boolean =
            [](void* context, const char* name, bool value) {
                for_plugin(context, name,
                           [&](JsonWriter& json, Name key) { json.boolean(key, value); });
            },
        .text =
            [](void* context, const char* name, const char* text, std::size_t length) {
                for_plugin(context, name,
                           [&](JsonWriter& json, Name key) { json.text(key, {text, length}); });
            },
    };
}

}  // namespace bt::cli
