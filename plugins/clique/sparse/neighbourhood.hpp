// The earlier neighbours of one vertex, numbered afresh so that a short bit set holds any of them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "network.hpp"

namespace clique {

using Member = std::uint32_t;
using Members = std::vector<std::uint64_t>;  // a bit for each

inline void add_member(std::span<std::uint64_t> members, std::size_t member) {
    members[member / 64] |= std::uint64_t{1} << (member % 64);
}
inline void remove_member(std::span<std::uint64_t> members, std::size_t member) {
    members[member / 64] &= ~(std::uint64_t{1} << (member % 64));
}
inline bool contains(std::span<const std::uint64_t> members, std::size_t member) {
    return (members[member / 64] >> (member % 64) & 1) != 0;
}

template <class Use>
void for_each_member(std::span<const std::uint64_t> members, const Use& use) {
    for (std::size_t word = 0; word < members.size(); ++word) {
        for (std::uint64_t rest = members[word]; rest != 0; rest &= rest - 1)
            use(static_cast<Member>(64 * word) + static_cast<Member>(std::countr_zero(rest)));
    }
}

// No clique of this member and those before it in a colouring weighs more than `bound`.
struct Bounded {
    Member member;
    Weight bound;
};

class Neighbourhood {
public:
    // `later` are more vertices that need a row. They are numbered after the members.
    // A copy of this in each kernel would only slow the build.
    [[gnu::noinline]] Neighbourhood(const Network& network, Vertex centre,
                                    std::span<const Vertex> later = {});

    std::size_t size() const { return vertices_.size(); }
    Vertex vertex(Member member) const { return vertices_[member]; }
    Weight weight(Member member) const { return weights_.empty() ? 1 : weights_[member]; }
    Members all() const;
    std::size_t bytes() const { return rows_.size() * sizeof(std::uint64_t); }

    // Its neighbours among the members.
    std::span<const std::uint64_t> row(std::size_t member) const {
        return {rows_.data() + member * words_, words_};
    }

    // Replaces `order` with these members, in rising order of bound, and leaves the set empty.
    // Each colour is a set of strangers, and takes from each the weight of its lightest; a member
    // is listed when it has no weight left. With weights of 1 this is the plain greedy colouring.
    void colour(Members& uncoloured, std::vector<Bounded>& order) const;

private:
    void colour_greedily(Members& uncoloured, std::vector<Bounded>& order) const;

    std::vector<Vertex> vertices_;
    std::vector<Weight> weights_;
    std::size_t words_;
    std::vector<std::uint64_t> rows_;
};

}  // namespace clique
