// For a model that has no solution: a few of its constraints that have none together.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "constraints/engine/network.hpp"
#include "constraints/model/description.hpp"

namespace bt::cp {

// At first it is all of them.
class ConflictSet {
public:
    // By Junker's QuickXplain. Where a test takes too long, or this is stopped, the set is larger
    // than it need be.
    void shrink(const Description& description, MemoryAccount& memory);
    std::string text(const Description& description) const;

private:
    class QuickXplain;

    std::optional<std::vector<Source>> statements_;
    bool is_minimal_ = false;
};

}  // namespace bt::cp
