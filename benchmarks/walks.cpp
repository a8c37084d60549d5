#include <bt/plugin.hpp>

#include "generality.hpp"

using generality::Walk;

class Walks {
public:
    struct State {
        Walk::Visited visited;
        std::int32_t at, left;
    };
    using Choice = std::int32_t;

    static State root() {
        State s{{}, Walk::middle, Walk::steps};
        s.visited[Walk::middle] = true;
        return s;
    }
    static const auto& choices(const State& /*s*/) { return Walk::moves; }
    static bool promising(const State& s, Choice move) { return !s.visited[cell(s.at + move)]; }
    static void apply(State& s, Choice move) {
        s.at += move;
        --s.left;
        s.visited[cell(s.at)] = true;
    }
    static void undo(State& s, Choice move) {
        const std::int32_t at = s.at;
        s.at = at - move;
        ++s.left;
        s.visited[cell(at)] = false;
    }
    static bool complete(const State& s) { return s.left == 0; }

private:
    static std::size_t cell(std::int32_t at) { return static_cast<std::size_t>(at); }
};

BT_PLUGIN(Walks, "walks", "Walks on a grid that never cross themselves")
