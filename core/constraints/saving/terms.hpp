// How a saved model writes variables, numbers, sets and text in FlatZinc.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "constraints/model/literal.hpp"

namespace bt::cp::saving {

std::string number(Value value);
std::string set(std::span<const Range> ranges);
// Only printable ASCII is left as it is, so no encoding and no line ending can change the text.
std::string string(std::string_view text);

template <class Items, class Write = std::identity>
std::string joined(const Items& items, const Write& write = {}, std::string_view between = ",") {
    std::string text;
    for (const auto& item : items) (text += text.empty() ? "" : between) += write(item);
    return text;
}

template <class Items, class Write>
std::string array(const Items& items, const Write& write) {
    return '[' + joined(items, write) + ']';
}

template <class Items, class Part = std::identity>
std::string numbers(const Items& items, const Part& part = {}) {
    return array(items, [&](const auto& item) {
        return number(static_cast<Value>(std::invoke(part, item)));
    });
}

// FlatZinc has no word for a variable that is negated or shifted, so each gets a name of its own.
class Terms {
public:
    explicit Terms(std::span<const Range> domains) : domains_(domains) {}

    static std::string variable(std::size_t index) { return 'v' + std::to_string(index); }
    bool is_boolean(std::size_t index) const { return domains_[index] == Range{0, 1}; }

    std::string typed(View x, bool as_boolean);
    std::string boolean(View x) { return typed(x, true); }
    // A Boolean will do where a predicate takes an integer.
    std::string integer(View x) { return typed(x, is_literal(x)); }

    template <class Items, class Part = std::identity>
    std::string integers(const Items& items, const Part& part = {}) {
        return array(items,
                     [&](const auto& item) { return integer(as_view(std::invoke(part, item))); });
    }
    template <class Items, class Part = std::identity>
    std::string booleans(const Items& items, const Part& part = {}) {
        return array(items,
                     [&](const auto& item) { return boolean(as_view(std::invoke(part, item))); });
    }

    // Of the names that have been given so far.
    const std::string& declarations() const { return declarations_; }

private:
    static View as_view(View x) { return x; }
    static View as_view(Int x) { return view_of(x); }
    bool is_literal(View x) const { return is_boolean(x.var >> 1) && x.offset == (x.var & 1); }

    std::span<const Range> domains_;
    std::map<std::tuple<Var, Value, bool>, std::size_t> numbers_;
    std::string declarations_;
};

}  // namespace bt::cp::saving
