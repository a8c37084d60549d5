// How a choice is known apart from its position: in another state, another input or another build.
#pragma once

#include <cstdint>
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

// The first kind that the model has, and that is the same in every run.
IdKind lasting_id_kind(const Model& model);

std::uint64_t choice_id(const Model& model, IdKind kind, const void* state, const void* choice,
                        std::uint64_t position);

// The ids of the choices on a path that is known to be sound.
std::vector<std::uint64_t> ids_along(const Model& model, IdKind kind, const Path& path);

std::uint64_t id_of_words(std::string_view words);

}  // namespace bt::host
