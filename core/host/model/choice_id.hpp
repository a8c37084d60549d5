// How a choice is known apart from its position: in another state, another input or another build.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "host/failure.hpp"
#include "host/model/model.hpp"

namespace bt::host {

// From the most telling to the least.
enum class IdKind : std::uint8_t {
    own,       // the model's `choice_id`
    words,     // a hash of `print_choice`
    bytes,     // the choice as a number, or a hash of it if it is longer than one
    position,  // among the state's choices
};

using ByteMask = std::array<unsigned char, 32>;

// How one search recognises choices. Unlike a lasting kind, it may leave out some of the bytes.
struct IdRule {
    // NOLINTNEXTLINE(*-explicit-*): a kind is a rule
    IdRule(IdKind its_kind) : kind(its_kind) {}
    explicit IdRule(const ByteMask& its_mask) : kind(IdKind::bytes), mask(its_mask) {}

    IdKind kind;
    std::optional<ByteMask> mask;
};

// The choice is no longer than the mask.
std::uint64_t masked_id(const void* choice, std::size_t size, const ByteMask& mask);

// The first kind that the model has, and that is the same in every run.
IdKind lasting_id_kind(const Model& model);

std::uint64_t choice_id(const Model& model, IdKind kind, const void* state, const void* choice,
                        std::uint64_t position);

// Calls `visit(state, choice, position)` along a path that is known to be sound.
template <class Visit>
void for_each_choice_on(const Model& model, const Path& path, const Visit& visit) {
    State state = model.origin(0).state;
    for (const std::uint64_t position : path) {
        const Choices choices = model.choices(state.get(), position + 1);
        if (position >= choices.size())
            throw PluginFailure("choices gave two answers for one state", path);
        visit(state.get(), choices[position], position);
        model.apply(state.get(), choices[position]);
    }
}

std::vector<std::uint64_t> ids_along(const Model& model, IdKind kind, const Path& path);

std::uint64_t id_of_words(std::string_view words);

}  // namespace bt::host
