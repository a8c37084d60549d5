#pragma once

#include <array>
#include <bt/cpu.hpp>
#include <bt/plugin.hpp>
#include <bt/small_set.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "absorption.hpp"
#include "colouring.hpp"
#include "graph.hpp"
#include "refutation.hpp"
#include "swaps.hpp"
#include "vector_colouring.hpp"

namespace clique {

// Adds one vertex at a time, from the highest colour down. A child's candidates come before its
// vertex in the colouring, so each clique is met once, and its colour limits what can follow.
//
// A model that absorbs puts as many vertices as it can into the colours that cannot beat the clique
// which local search found. The order of its choices depends on that clique's size, so a change to
// the local search needs a new version of it.
template <std::size_t Words, bool Absorbs = false>
class Model {
public:
    using Vertices = bt::SmallSet<Words>;
    static constexpr const char* model_name =
        Words == 4    ? (Absorbs ? "absorbing-256" : "colouring-256")
        : Words == 8  ? (Absorbs ? "absorbing-512" : "colouring-512")
        : Words == 16 ? (Absorbs ? "absorbing-1024" : "colouring-1024")
                      : "colouring-4096";
    static constexpr unsigned model_version = 1;
    static constexpr auto sense = bt::Sense::maximize;

    struct Nothing {};
    struct State {
        Vertices candidates;
        // Whole words: narrower fields would be stored apart and loaded together, which stalls.
        std::int64_t colours;  // that suffice for the candidates
        std::size_t vertex;    // the last one added
        // How many more vertices would make it as large as the known clique.
        [[no_unique_address]] std::conditional_t<Absorbs, std::int64_t, Nothing> missing;
    };
    using Choice = State;  // a choice is the state that it leads to

    // Makes each choice only when it is asked for, and can be walked once.
    class Choices {
    public:
        struct Iterator {
            Choices* choices;
            std::size_t left;

            Choice operator*() const {
                const auto [vertex, colour] = choices->order_[left - 1];
                return {choices->untried_ & choices->neighbours_[vertex], colour - 1, vertex,
                        choices->missing_};
            }
            void operator++() { choices->untried_.erase(choices->order_[--left].vertex); }
            bool operator==(const Iterator&) const = default;
        };

        Choices(const Model& model, const State& s, std::int64_t to_beat)
            : neighbours_(model.neighbours_.data()), untried_(s.candidates) {
            if constexpr (Absorbs) {
                missing_ = s.missing - 1;
                // This also keeps one copy of it for all the kernels.
                end_ = bt::with_best_cpu([&] {
                    return colour_and_absorb(model.colour_, neighbours_, s.candidates, s.missing,
                                             to_beat, order_.data());
                });
            } else {
                const std::span wanted = model.wanted(s.candidates, to_beat, order_.data());
                first_ = static_cast<std::size_t>(wanted.data() - order_.data());
                end_ = first_ + wanted.size();
            }
        }

        Iterator begin() { return {this, end_}; }
        Iterator end() { return {this, first_}; }
        std::size_t size() const { return end_ - first_; }

    private:
        const Vertices* neighbours_;
        Vertices untried_;
        [[no_unique_address]] decltype(State::missing) missing_{};  // in each child
        std::size_t first_ = 0, end_;  // in `order_`, which is walked backwards
        std::array<Coloured, Vertices::capacity> order_;
    };

    explicit Model(const Graph& graph)
        : graph_(graph), neighbours_(narrowed_neighbours<Words>(graph)), colour_(neighbours_) {
        for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
            root_.candidates.insert(vertex);
            vertex_of_[static_cast<std::uint64_t>(graph.labels[vertex])] = vertex;
        }
        if (graph.size() != 0) root_.colours = (*choices(root_, 0).begin()).colours + 1;
        search_locally();
    }

    // On the DIMACS graphs, absorbing saves more than it costs for cliques of these sizes.
    bool would_gain_by_absorbing() const {
        const auto known = static_cast<std::int64_t>(known_.size());
        return known >= 28 && known <= 100 && known < root_.colours;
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
    std::int64_t bt_choice_id(const State& /*s*/, const Choice& choice) const {
        return label(choice);
    }
    // In the order in which the model offers them.
    std::vector<std::uint64_t> bt_hint() const {
        std::vector<std::uint64_t> ids;
        for (State s = root_; ids.size() < known_.size();) {
            for (const Choice choice : choices(s, 0)) {
                if (!known_.contains(choice.vertex)) continue;
                s = choice;
                break;
            }
            ids.push_back(static_cast<std::uint64_t>(label(s)));
        }
        return ids;
    }
    void bt_move(std::vector<std::uint64_t>& ids, std::uint64_t random) const {
        std::vector<std::size_t> clique;
        clique.reserve(ids.size());
        for (const std::uint64_t id : ids) clique.push_back(vertex_of_.at(id));
        Swaps<Words>(neighbours_, root_.candidates, random).walk(clique);
        ids.clear();
        for (const std::size_t vertex : clique)
            ids.push_back(static_cast<std::uint64_t>(graph_.labels[vertex]));
    }
    std::string print_choice(const State& /*s*/, const Choice& choice) const {
        return "vertex " + std::to_string(label(choice));
    }

private:
    void search_locally() {
        LocalSearch<Words> search(neighbours_, root_.candidates, root_.colours);
        if constexpr (Absorbs) {
            for (const unsigned effort : {1U, 3U, 10U, 50U}) {
                known_ = search.large_clique(effort);
                root_.missing = static_cast<std::int64_t>(known_.size());
                if (choices(root_, root_.missing).size() == 0) return;  // that proves it
            }
        } else {
            known_ = search.large_clique(1);
        }
    }

    std::span<Coloured> wanted(const Vertices& candidates, std::int64_t to_beat,
                               Coloured* out) const {
        // With fewer colours a child's own colouring is as quick, and more do not fit in a word.
        if constexpr (Words <= 8) {
            if (to_beat >= 7 && to_beat <= 32) return refuted(candidates, to_beat, out);
        }
        return {out, colour(candidates, to_beat, out)};
    }

    std::span<Coloured> refuted(const Vertices& candidates, std::int64_t to_beat,
                                Coloured* out) const {
#if defined(__x86_64__)
        if (has_avx2_)
            return colour_and_refute_in_vectors(colour_, neighbours_.data(), candidates, to_beat,
                                                out);
#endif
        return colour_and_refute_by_bits(colour_, neighbours_.data(), candidates, to_beat, out);
    }

    std::size_t colour(const Vertices& candidates, std::int64_t to_beat, Coloured* out) const {
#if defined(__x86_64__)
        if constexpr (Words > 8) {
            if (has_avx2_)
                return colour_in_vectors(colour_, neighbours_.data(), candidates, to_beat, out);
        }
#endif
        // The kernels share one copy.
        return bt::with_best_cpu([&] { return colour_(candidates, to_beat, out); });
    }

    const Graph& graph_;
    std::vector<Vertices> neighbours_;
    Colouring<Words> colour_;
    bool has_avx2_ = bt::has_avx2();
    State root_{};
    Vertices known_;                                            // by local search
    std::unordered_map<std::uint64_t, std::size_t> vertex_of_;  // by its label
};

}  // namespace clique
