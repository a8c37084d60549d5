// From the values of some variables to a whole solution that has them.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "constraints/learning/conflict_search.hpp"
#include "constraints/plain/plain_face.hpp"

namespace bt::cp {

// One thread at a time uses it.
class Completion {
public:
    explicit Completion(const PlainFace& face) : face_(face), engine_(face.network(), false) {}

    struct Outcome {
        Words solution;     // empty if none was found within the work
        std::string fault;  // then, why not
    };
    // The values are of the author's variables.
    Outcome complete(std::span<const VariableValue> values, std::uint64_t most_work);

private:
    Outcome search(std::span<const Literal> wanted, std::uint64_t most_work);

    const PlainFace& face_;
    Engine engine_;
    bt_shared never_stopped_{no_gain, 0};
    std::optional<ConflictSearch> search_;  // made when propagation first leaves a variable open
};

}  // namespace bt::cp
