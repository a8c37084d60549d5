#include "outputs.hpp"

#include <bt/errors.hpp>
#include <bt/fields.hpp>
#include <functional>
#include <utility>

namespace flatzinc {
namespace {

std::vector<Value> members_of(const Set& set, const bt::cp::Solution& solution) {
    if (!set.is_variable()) return values_in(set.ranges);
    std::vector<Value> members;
    for (std::size_t index = 0; index < set.values.size(); ++index) {
        if (solution[set.holds[index]]) members.push_back(set.values[index]);
    }
    return members;
}

std::string range_text(Value first, Value last) {
    return std::to_string(first) + ".." + std::to_string(last);
}

// bt::Data nests arrays by their types, but here the depth is known only from the input. So this
// passes for an empty range, and adds its items itself once the array has been opened.
struct NestedArray {
    std::function<void()> add_items;

    const Value* begin() const {
        add_items();
        return nullptr;
    }
    static const Value* end() { return nullptr; }
};

}  // namespace

Output::Output(std::string name, Expression::Kind kind, std::span<const Expression> items,
               std::vector<Range> index_sets, const Expressions& parts)
    : name_(std::move(name)), kind_(kind), index_sets_(std::move(index_sets)) {
    double cells = 1;
    for (const auto& [first, last] : index_sets_) {
        lengths_.push_back(static_cast<std::size_t>(last) - static_cast<std::size_t>(first) + 1);
        cells *= static_cast<double>(lengths_.back());
    }
    if (cells != static_cast<double>(items.size())) {
        throw bt::InputError("the index sets of " + bt::quote(name_) + " do not match its " +
                             std::to_string(items.size()) + " items");
    }
    if (items.empty()) lengths_ = {0};
    for (const Expression item : items) {
        if (kind == Expression::Kind::set) {
            // Refused now if it is too large to list, and not when there is a solution to show.
            if (!sets_.emplace_back(parts.set_of(item)).is_variable())
                values_in(sets_.back().ranges);
        } else if (kind == Expression::Kind::real) {
            floats_.push_back(item);
        } else {
            variables_.push_back(item.variable());
        }
    }
}

void Output::show_in(bt::cp::Model& model) const {
    if (kind_ == Expression::Kind::real) return;
    if (kind_ != Expression::Kind::set) {
        std::vector<Value> firsts;
        firsts.reserve(index_sets_.size());
        for (const Range& indices : index_sets_) firsts.push_back(indices.first);
        return model.show(name_, variables_, lengths_, kind_ == Expression::Kind::boolean,
                          std::move(firsts));
    }
    Ints members;
    for (const Set& set : sets_) members.insert(members.end(), set.holds.begin(), set.holds.end());
    model.show(name_, members, {members.size()}, true);
}

void Output::show_floats_in(bt::cp::Model& model, const Floats& floats) {
    if (kind_ != Expression::Kind::real) return;
    for (const Expression item : floats_) {
        const auto [numerator, denominator] = floats.value_of(item);
        variables_.push_back(numerator);
        denominators_.push_back(denominator);
    }
    model.distinguish_by(variables_);
}

bt::Decimal Output::decimal(std::size_t item, const bt::cp::Solution& solution) const {
    return decimal_of({solution[variables_[item]], denominators_[item]});
}

std::string Output::item_text(std::size_t item, const bt::cp::Solution& solution) const {
    if (kind_ == Expression::Kind::real) {
        const bt::Decimal number = decimal(item, solution);
        return number.text() + (number.places == 0 ? ".0" : "");
    }
    if (kind_ == Expression::Kind::integer) return std::to_string(solution[variables_[item]]);
    if (kind_ == Expression::Kind::boolean)
        return solution[variables_[item]] != 0 ? "true" : "false";
    const std::vector<Value> members = members_of(sets_[item], solution);
    if (members.size() > 1 && members.back() == members.front() + (std::ssize(members) - 1))
        return range_text(members.front(), members.back());
    std::string text = "{";
    for (const Value member : members)
        text += (text.size() > 1 ? "," : "") + std::to_string(member);
    return text + '}';
}

void Output::print(const bt::cp::Solution& solution, std::string& text) const {
    text += name_ + " = ";
    if (index_sets_.empty()) {
        text += item_text(0, solution) + ';';
        return;
    }
    text += "array" + std::to_string(index_sets_.size()) + "d(";
    for (const auto& [first, last] : index_sets_) text += range_text(first, last) + ", ";
    text += '[';
    for (std::size_t item = 0; item < size(); ++item) {
        if (item != 0) text += ", ";
        text += item_text(item, solution);
    }
    text += "]);";
}

void Output::add_slice(bt::Data& data, const char* name, std::size_t dimension,
                       std::size_t& next_item, const bt::cp::Solution& solution) const {
    if (dimension < lengths_.size()) {
        data.set(name, NestedArray{[&] {
                     for (std::size_t index = 0; index < lengths_[dimension]; ++index)
                         add_slice(data, nullptr, dimension + 1, next_item, solution);
                 }});
    } else if (kind_ == Expression::Kind::set) {
        data.set(name, members_of(sets_[next_item++], solution));
    } else if (kind_ == Expression::Kind::real) {
        data.set(name, decimal(next_item++, solution));
    } else if (kind_ == Expression::Kind::boolean) {
        data.set(name, solution[variables_[next_item++]] != 0);
    } else {
        data.set(name, solution[variables_[next_item++]]);
    }
}

void Output::add_to(bt::Data& data, const bt::cp::Solution& solution) const {
    std::size_t next_item = 0;
    add_slice(data, name_.c_str(), 0, next_item, solution);
}

}  // namespace flatzinc
