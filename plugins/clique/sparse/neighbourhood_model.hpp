#pragma once

#include <algorithm>
#include <bt/plugin.hpp>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "last_vertices.hpp"
#include "neighbourhood.hpp"
#include "network.hpp"

namespace clique {

// The first choice is the clique's last vertex in degeneracy order. The rest of the search is among
// its earlier neighbours, from the highest colour down, as in `Model`.
class NeighbourhoodModel {
public:
    static constexpr const char* model_name = "neighbourhoods";
    static constexpr unsigned model_version = 1;
    static constexpr auto sense = bt::Sense::maximize;

    struct State {
        std::shared_ptr<const Neighbourhood> neighbourhood;  // none at the root
        std::vector<Bounded> candidates;                     // as they were coloured
        bool made_neighbourhood = false;  // so its memory counts here, and not below
    };
    struct Choice {
        Vertex vertex;
        std::uint32_t place;  // among the candidates
    };

    explicit NeighbourhoodModel(const Network& network)
        : network_(network), last_vertices_(last_vertices(network)) {}

    static State root() { return {}; }

    auto choices(const State& s, std::int64_t to_beat) const {
        const std::span<const Bounded> all = candidates(s);
        const auto useful = all.end() - std::ranges::upper_bound(all, to_beat, {}, &Bounded::bound);
        const auto choice = [all, within = s.neighbourhood.get()](std::uint32_t position) {
            const auto place = static_cast<std::uint32_t>(all.size() - 1 - position);
            const Member member = all[place].member;
            return Choice{within == nullptr ? member : within->vertex(member), place};
        };
        return std::views::iota(0U, static_cast<std::uint32_t>(useful)) |
               std::views::transform(choice);
    }
    static bool promising(const State& /*s*/, Choice /*choice*/) { return true; }

    void apply(State& s, Choice choice) const {
        thread_local Members members;
        s.made_neighbourhood = !s.neighbourhood;
        if (s.made_neighbourhood) {
            s.neighbourhood = std::make_shared<const Neighbourhood>(network_, choice.vertex);
            members = s.neighbourhood->all();
        } else {
            const auto neighbours = s.neighbourhood->row(s.candidates[choice.place].member);
            members.assign(neighbours.size(), 0);
            for (std::size_t place = 0; place < choice.place; ++place)
                add_member(members, s.candidates[place].member);
            for (std::size_t word = 0; word < members.size(); ++word)
                members[word] &= neighbours[word];
        }
        s.neighbourhood->colour(members, s.candidates);
    }

    bool complete(const State& s) const { return candidates(s).empty(); }
    Weight value(const State& /*s*/, Choice choice) const { return network_.weight(choice.vertex); }
    Weight bound(const State& s) const { return candidates(s).back().bound; }

    static std::size_t bt_heap_bytes(const State& s) {
        return s.candidates.capacity() * sizeof(Bounded) +
               (s.made_neighbourhood ? s.neighbourhood->bytes() : 0);
    }

    std::int64_t label(Choice choice) const { return network_.label(choice.vertex); }
    std::int64_t bt_choice_id(const State& /*s*/, Choice choice) const { return label(choice); }
    std::string print_choice(const State& /*s*/, Choice choice) const {
        return "vertex " + std::to_string(label(choice));
    }

private:
    std::span<const Bounded> candidates(const State& s) const {
        return s.neighbourhood ? s.candidates : last_vertices_;
    }

    const Network& network_;
    std::vector<Bounded> last_vertices_;
};

}  // namespace clique
