// What the struct of any kind of constraint refers to.
#pragma once

#include <span>
#include <vector>

#include "constraints/model/literal.hpp"

namespace bt::cp {

// A value for each variable, by its index.
using Assignment = std::vector<Value>;

// The values of views under an assignment.
class Valuation {
public:
    explicit Valuation(std::span<const Value> assignment) : assignment_(assignment) {}

    Value operator[](View x) const {
        return x.offset + ((x.var & 1) != 0 ? -assignment_[x.var >> 1] : assignment_[x.var >> 1]);
    }
    std::vector<Value> operator[](std::span<const View> views) const {
        std::vector<Value> values;
        values.reserve(views.size());
        for (const View x : views) values.push_back((*this)[x]);
        return values;
    }

private:
    std::span<const Value> assignment_;
};

// When a constraint must hold, and how hard it is propagated. Only a kind that has a negation is
// reified.
struct Enforcement {
    Literal condition = always;
    bool is_reified = false;  // it holds only if the condition does, too
    bool by_values = false;   // prune single values as well as bounds, whatever it costs

    bool is_unconditional() const { return condition == always; }
};

class Builder;

constexpr std::size_t as_index(Value value) { return static_cast<std::size_t>(value); }
constexpr Value as_value(std::size_t index) { return static_cast<Value>(index); }
constexpr bool is_position(Value position, std::size_t length) {
    return position >= 0 && position < as_value(length);
}

}  // namespace bt::cp
