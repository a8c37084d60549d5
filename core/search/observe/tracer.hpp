#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "host/model/model.hpp"

namespace bt::search {

struct Step {
    enum class Kind : std::uint8_t { tried, refused, cut, remembered, solution, dead_end, back_up };

    Kind kind;
    std::size_t depth;  // of the node, from 1
    std::string words;  // for the choice that leads to it
    Gain gain, ceiling;
};

// Hears each step of a depth-first search, which keeps to one thread for as long as it listens.
class Tracer {
public:
    virtual ~Tracer() = default;
    virtual bool wants_more() const = 0;
    virtual void hear(const host::Model& model, const Step& step) = 0;
};

// The plugin's words for a choice, or else its position.
inline std::string words_for(const host::Model& model, const void* state, const void* choice,
                             std::uint64_t position) {
    std::string words = model.words_for(state, choice);
    return words.empty() ? "choice " + std::to_string(position) : words;
}

}  // namespace bt::search
