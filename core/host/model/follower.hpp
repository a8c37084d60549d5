// Calls the follow kernel, and the members that a replay needs at each step. It keeps
// its buffers, so each thread has its own.
#pragma once

#include <bt/abi.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "host/model/choice_id.hpp"

namespace bt::host {

enum class Followed : std::uint8_t {
    paused = BT_FOLLOW_PAUSED,
    solved = BT_FOLLOW_SOLVED,
    missed = BT_FOLLOW_MISSED,
};

class Follower {
public:
    Follower(const Model& model, const IdRule& rule);

    Followed follow(bt_follow& list);
    std::string kernel_name() const;

    // The first `Choices::too_many` of them, valid until the next call of this or of `follow`.
    const Choices& choices(const void* state);
    std::uint64_t id(const void* state, const void* choice, std::uint64_t position) const {
        if (rule_.mask) return masked_id(choice, choices_.stride, *rule_.mask);
        return choice_id(model_, rule_.kind, state, choice, position);
    }

private:
    const Model& model_;
    IdRule rule_;
    bool has_kernel_;
    Choices choices_;
};

}  // namespace bt::host
