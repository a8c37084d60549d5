// Takes an expression from one set of atoms to another, as pickle and its copies of a model need.
#include <bt/errors.hpp>

#include "python/native/constraints/atoms.hpp"

namespace bt::python {

std::size_t Atoms::variables_shared_with(std::span<const Value> other_forks) const {
    Value shared = std::ssize(variables);
    std::size_t at = 0;
    while (at < std::min(forks.size(), other_forks.size()) && forks[at + 1] == other_forks[at + 1])
        at += 2;
    if (at < forks.size()) shared = std::min(shared, forks[at]);
    if (at < other_forks.size()) shared = std::min(shared, other_forks[at]);
    return static_cast<std::size_t>(shared);
}

// No variable has the value `unbounded`, so that marks the end of forks.
void Atoms::add_forks_to(std::vector<Value>& values) const {
    if (forks.empty()) return;
    values.insert(values.end(), forks.begin(), forks.end());
    values.insert(values.end(), {std::ssize(forks), cp::unbounded});
}

std::span<const Value> Atoms::own_values(std::span<const Value> values) const {
    std::span<const Value> their_forks;
    if (!values.empty() && values.back() == cp::unbounded) {
        const auto count = static_cast<std::size_t>(values[values.size() - 2]);
        their_forks = values.last(count + 2).first(count);
        values = values.first(values.size() - count - 2);
    }
    return values.first(std::min(values.size(), variables_shared_with(their_forks)));
}

// The number of atoms, each atom, and the sum. A term names an atom by its position in this list.
std::vector<Value> Atoms::packed(const Linear& sum) const {
    const std::vector<AtomId> needed = needed_by(sum, [](AtomId) { return false; });
    std::vector<Value> numbers{std::ssize(needed)};
    const auto pack = [&](const Linear& linear) {
        numbers.insert(numbers.end(), {linear.constant(), std::ssize(linear.terms())});
        for (const auto& [coefficient, atom] : linear.terms())
            numbers.insert(numbers.end(),
                           {coefficient, std::ranges::lower_bound(needed, atom) - needed.begin()});
    };
    for (const AtomId id : needed) {
        const Atom& atom = list[id];
        numbers.insert(numbers.end(), {static_cast<Value>(atom.operation), atom.variable,
                                       std::ssize(atom.operands), std::ssize(atom.numbers)});
        std::ranges::for_each(atom.operands, pack);
        numbers.insert(numbers.end(), atom.numbers.begin(), atom.numbers.end());
    }
    pack(sum);
    return numbers;
}

Linear Atoms::unpacked(const std::vector<Value>& numbers, std::size_t known_variables) {
    std::size_t at = 0;
    const auto next = [&] { return numbers.at(at++); };
    std::vector<Linear> atoms;
    const auto unpack = [&] {
        Linear linear(next());
        for (Value terms = next(); terms > 0; --terms) {
            const Value coefficient = next();
            linear = linear.plus(atoms.at(static_cast<std::size_t>(next())), coefficient);
        }
        return linear;
    };
    for (Value count = next(); count > 0; --count) {
        Atom atom{static_cast<Operation>(next()), static_cast<std::uint32_t>(next())};
        atom.operands.resize(static_cast<std::size_t>(next()));
        atom.numbers.resize(static_cast<std::size_t>(next()));
        std::ranges::generate(atom.operands, unpack);
        std::ranges::generate(atom.numbers, next);
        if (atom.operation != Operation::variable) {
            atoms.push_back(add(std::move(atom)));
        } else if (atom.variable < known_variables) {
            atoms.push_back(Linear::of_atom(variables.at(atom.variable).atom));
        } else {
            throw InputError("a variable belongs to another model: it was declared after the copy");
        }
    }
    return unpack();
}

}  // namespace bt::python
