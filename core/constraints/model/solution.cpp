// A solution's values, and how a model shows them unless its author says otherwise.
#include <bt/constraints/model.hpp>
#include <bt/errors.hpp>
#include <vector>

#include "constraints/model/description.hpp"

namespace bt::cp {
namespace {

// A part of an output: one variable, or an array of the parts of one dimension less.
struct Slice {
    const Output& output;
    const Solution& solution;
    std::size_t dimension = 0, first = 0;

    bool is_variable() const { return dimension == output.lengths.size(); }
    std::size_t size() const { return output.lengths[dimension]; }
    Slice operator[](std::size_t index) const {
        return {output, solution, dimension + 1, first * size() + index};
    }
    Value value() const { return solution[output.variables[first]]; }

    std::string text() const {
        if (is_variable())
            return !output.as_booleans ? std::to_string(value()) : value() != 0 ? "true" : "false";
        std::string items;
        for (std::size_t index = 0; index < size(); ++index)
            items += (index == 0 ? "" : ", ") + (*this)[index].text();
        return '[' + items + ']';
    }

    // Data takes the type of a nested range, so the depth is a constant.
    template <std::size_t Depth, class Leaf>
    auto nested() const {
        if constexpr (Depth == 0) {
            return static_cast<Leaf>(value());
        } else {
            std::vector<decltype(nested<Depth - 1, Leaf>())> items;
            items.reserve(size());
            for (std::size_t index = 0; index < size(); ++index)
                items.push_back((*this)[index].template nested<Depth - 1, Leaf>());
            return items;
        }
    }

    template <std::size_t Depth = 0>
    void write(Data& data) const {
        if (output.lengths.size() == Depth) {
            const char* name = output.name.c_str();
            return output.as_booleans ? data.set(name, nested<Depth, bool>())
                                      : data.set(name, nested<Depth, Value>());
        }
        if constexpr (Depth < most_dimensions) write<Depth + 1>(data);
    }
};

std::string text_of_routes(const Matrix& routes) {
    std::string text;
    for (const std::vector<Value>& route : routes) {
        text += text.empty() ? "[" : ", [";
        for (const Value& place : route)
            text += (&place == route.data() ? "" : ", ") + std::to_string(place);
        text += ']';
    }
    return '[' + text + ']';
}

}  // namespace

Value Solution::min(Int x) const {
    if (x.id >> 1 >= views_->size())
        throw InputError("the variable is not in the model that was solved");
    const View view = substituted(view_of(x), *views_);
    return cells_[view.var] + view.offset;
}

Value Solution::operator[](const Sum& sum) const {
    Wide total = sum.constant;
    bool overflows = false;
    for (std::size_t index = 0; index < sum.variables.size(); ++index)
        overflows |= __builtin_add_overflow(
            total, Wide{sum.coefficients[index]} * min(sum.variables[index]), &total);
    if (overflows || total != static_cast<Value>(total))
        throw InputError("the value of the sum is past 64 bits");
    return static_cast<Value>(total);
}

std::string Model::print_solution(const Solution& solution) const {
    std::string text;
    for (const Fleet& fleet : description_->fleets)
        text += fleet.name + " = " + text_of_routes(solution[fleet]) + '\n';
    for (const Output& output : description_->outputs)
        text += output.name + " = " + Slice{output, solution}.text() + '\n';
    return text;
}

void Model::solution_data(const Solution& solution, Data& data) const {
    for (const Fleet& fleet : description_->fleets) data.set(fleet.name.c_str(), solution[fleet]);
    for (const Output& output : description_->outputs) Slice{output, solution}.write(data);
}

}  // namespace bt::cp
