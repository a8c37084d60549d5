#include "constraints/saving/terms.hpp"

#include <algorithm>
#include <bt/errors.hpp>

namespace bt::cp::saving {

std::string number(Value value) {
    if (value == INT64_MIN) throw InputError("a model with the number -2^63 cannot be saved");
    return std::to_string(value);
}

std::string set(std::span<const Range> ranges) {
    // No variable comes near a bound that this changes.
    const auto bound = [](Value value) { return number(std::max(value, -unbounded)); };
    if (std::ranges::all_of(ranges, [](Range range) { return range.first == range.second; }))
        return '{' + joined(ranges, [&](Range range) { return bound(range.first); }) + '}';
    return joined(
        ranges, [&](Range range) { return bound(range.first) + ".." + bound(range.second); },
        " union ");
}

std::string string(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (c == '"' || c == '\\') quoted += '\\';
        if (byte >= ' ' && byte <= '~') {
            quoted += c;
        } else {
            quoted += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
        }
    }
    return quoted + '"';
}

std::string Terms::typed(View x, bool as_boolean) {
    const std::size_t index = x.var >> 1;
    if (index == 0) return !as_boolean ? number(x.offset) : x.offset > 0 ? "true" : "false";
    if (x == View{x.var & ~1U} && is_boolean(index) == as_boolean) return variable(index);
    const auto [known, is_new] =
        numbers_.try_emplace({x.var, x.offset, as_boolean}, numbers_.size() + 1);
    std::string name = 't' + std::to_string(known->second);
    if (is_new) {
        declarations_ += (as_boolean ? "var bool: " : "var int: ") + name + " :: bt_view(" +
                         ((x.var & 1) != 0 ? "-1," : "1,") + variable(index) + ',' +
                         number(x.offset) + ");\n";
    }
    return name;
}

}  // namespace bt::cp::saving
