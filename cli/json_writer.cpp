#include "cli/json_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "host/boundary.hpp"

namespace bt::cli {
namespace {

// The length of the well-formed UTF-8 character that starts the text, or 0.
std::size_t character_length(std::string_view text) {
    const auto byte = [&](std::size_t at) {
        return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
    };
    const unsigned first = byte(0);
    if (first < 0x80) return 1;
    if (first < 0xc2 || first > 0xf4) return 0;
    const std::size_t length = 2 + (first >= 0xe0 ? 1U : 0U) + (first >= 0xf0 ? 1U : 0U);
    for (std::size_t at = 1; at < length; ++at) {
        if (byte(at) >> 6 != 2) return 0;
    }
    const unsigned lead = first << 8 | byte(1);
    const bool overlong = (lead >= 0xe080 && lead < 0xe0a0) || (lead >= 0xf080 && lead < 0xf090);
    const bool surrogate = lead >= 0xeda0 && lead < 0xee00;
    return overlong || surrogate || lead >= 0xf490 ? 0 : length;
}

template <class Write>
void for_plugin(void* context, const char* name, const Write& write) {
    host::called_back(
        [&] { write(*static_cast<JsonWriter*>(context), name == nullptr ? "" : name); });
}

}  // namespace

void JsonWriter::quoted(std::string_view value) {
    out_ += '"';
    while (!value.empty()) {
        const auto* special = std::ranges::find_if(
            value, [](unsigned char c) { return c < ' ' || c >= 0x80 || c == '"' || c == '\\'; });
        out_.append(value.begin(), special);
        value = {special, value.end()};
        if (value.empty()) break;
        const std::size_t length = character_length(value);
        if (length == 0) {
            out_ += "\\ufffd";
        } else if (length > 1) {
            out_ += value.substr(0, length);
        } else if (value.front() >= ' ') {
            out_.append(1, '\\') += value.front();
        } else {
            out_ += fmt::format("\\u{:04x}", static_cast<int>(value.front()));
        }
        value.remove_prefix(std::max<std::size_t>(length, 1));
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
