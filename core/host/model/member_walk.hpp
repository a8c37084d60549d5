// Calls, one at a time, each member that a search may call on a path. The kernels have the members
// inlined, so this is how a crash, a hang or an exception is traced to one of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "host/model/model.hpp"

namespace bt::host {

class MemberWalk {
public:
    // Before each call. The path differs from the last one only in its length and its last
    // position.
    using Announce = std::function<void(const char* member, const Path& path)>;

    // Beside a path, it goes into no node that cannot beat `level`.
    MemberWalk(const Model& model, Announce announce, Gain level = no_gain);

    // As far as the path's choices are offered and promising. False if they are not to its end.
    // From each state on the way it also searches `height` levels down.
    bool follow(const Path& path, std::size_t height = 0);
    std::size_t steps_followed() const { return path_.size(); }
    // Below the end of that, from the choice at this position on.
    void search_below(std::size_t height, std::uint64_t from);

private:
    struct Node {
        State state;
        Gain gain = 0, ceiling = no_gain;
        Choices choices{};  // none if it is complete
    };

    void open(Node& node);
    std::optional<Node> child_of(const Node& node, std::uint64_t position);
    void search(const Node& node, std::size_t height, std::uint64_t from);
    void print_solution();

    const Model& model_;
    Announce announce_;
    Gain level_;
    Path path_;
    std::optional<Node> end_;
};

// The member that throws this message on the path, or null.
const char* member_that_throws(const Model& model, const Path& path, std::string_view message);

}  // namespace bt::host
