// Hashes that tie what is saved of a search to the model that it was saved under.
#pragma once

#include <bt/random.hpp>
#include <cstdint>

#include "constraints/model/formulation.hpp"

namespace bt::cp {

struct WordHash {
    std::uint64_t value = 0;

    template <class... Word>
    void add(Word... words) {
        ((value = Random(value ^ static_cast<std::uint64_t>(words)).next()), ...);
    }
    void add(View x) { add(x.var, x.offset); }
    template <class Object>
    void add_leaves(const Object& object) {
        for_each_leaf(object, [&](const auto& leaf) { add(leaf); });
    }
};

// Of its solutions and their values, but not of how it asks to be searched.
inline std::uint64_t hash_of(const Formulation& model) {
    WordHash hash;
    for (const auto& [kind, enforcement, source] : model.statements) {
        hash.add(kind.index(), enforcement.condition.var, enforcement.condition.bound,
                 enforcement.is_reified);
        hash.add_leaves(kind);
    }
    hash.add_leaves(model.domains);
    hash.add_leaves(model.shown);
    hash.add(model.gain.value_or(View{}));
    return hash.value;
}

}  // namespace bt::cp
