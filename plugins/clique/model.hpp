#pragma once

#include <array>
#include <bt/plugin.hpp>
#include <bt/small_set.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "colouring.hpp"
#include "graph.hpp"

namespace clique {

// Adds one vertex at a time, from the highest colour down. A child's candidates come before its
// vertex in the colouring, so each clique is met once, and its colour limits what can follow.
template <std::size_t Words>
class Model {
public:
    using Vertices = bt::SmallSet<Words>;
    static constexpr const char* model_name = Words == 4    ? "colouring-256"
                                              : Words == 8  ? "colouring-512"
                                              : Words == 16 ? "colouring-1024"
                                                            : "colouring-4096";
    static constexpr auto sense = bt::Sense::maximize;

    struct State {
        Vertices candidates;
        std::uint32_t colours;  // that suffice for the candidates
        std::uint32_t vertex;   // the last one added
    };
    using Choice = State;  // a choice is the state that it leads to

    // Makes each choice only when it is asked for.
    class Choices {
    public:
        struct Iterator {
            const Coloured* after;
            const Vertices* neighbours;
            Vertices untried;

            Choice operator*() const {
                return {untried & neighbours[after[-1].vertex], after[-1].colour - 1U,
                        after[-1].vertex};
            }
            void operator++() { untried.erase((--after)->vertex); }
            bool operator==(const Iterator& other) const { return after == other.after; }
        };

        Choices(const Model& model, const State& s, std::int64_t to_beat)
            : neighbours_(model.neighbours_.data()),
              candidates_(s.candidates),
              size_(colour(model.strangers_.data(), s.candidates, to_beat, order_.data())) {}

        Iterator begin() const { return {order_.data() + size_, neighbours_, candidates_}; }
        Iterator end() const { return {order_.data(), neighbours_, {}}; }
        std::size_t size() const { return size_; }

    private:
        std::array<Coloured, Vertices::capacity> order_;
        const Vertices* neighbours_;
        const Vertices& candidates_;
        std::size_t size_;
    };

    explicit Model(const Graph& graph)
        : graph_(graph), neighbours_(narrowed_neighbours<Words>(graph)), strangers_(neighbours_) {
        for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
            strangers_[vertex].insert(vertex);
            for (std::uint64_t& word : strangers_[vertex].words) word = ~word;
            root_.candidates.insert(vertex);
        }
        if (graph.size() != 0) root_.colours = (*choices(root_, 0).begin()).colours + 1;
    }

    State root() const { return root_; }
    Choices choices(const State& s, std::int64_t to_beat) const { return {*this, s, to_beat}; }
    static bool promising(const State& /*s*/, const Choice& /*choice*/) { return true; }
    static void apply(State& s, const Choice& choice) { s = choice; }
    static bool complete(const State& s) { return s.candidates.empty(); }
    static std::int64_t value(const State& /*s*/, const Choice& /*choice*/) { return 1; }
    static std::int64_t bound(const State& s) { return s.colours; }

    // Colours tell little apart in a layer; a state with more candidates has more ways to grow.
    static std::int64_t guide(const State& s) {
        return static_cast<std::int64_t>(s.candidates.size());
    }

    std::int64_t label(const Choice& choice) const { return graph_.labels[choice.vertex]; }
    std::string print_choice(const State& /*s*/, const Choice& choice) const {
        return "vertex " + std::to_string(label(choice));
    }

private:
    const Graph& graph_;
    std::vector<Vertices> neighbours_;
    std::vector<Vertices> strangers_;
    State root_{};
};

}  // namespace clique
