#include "neighbourhood.hpp"

#include <algorithm>
#include <bt/cpu.hpp>

namespace clique {
namespace {

// Finds a vertex among the members. It is mostly empty, so that a search for a stranger, which is
// the usual one, ends at its first slot.
class MemberTable {
public:
    static constexpr Member none = UINT32_MAX;

    explicit MemberTable(std::span<const Vertex> vertices)
        : vertices_(vertices), slots_(std::bit_ceil(16 * vertices.size() + 1), none) {
        for (Member member = 0; member < vertices.size(); ++member)
            slots_[slot_of(vertices[member])] = member;
    }

    Member find(Vertex vertex) const { return slots_[slot_of(vertex)]; }

private:
    std::size_t slot_of(Vertex vertex) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t slot = (vertex * std::uint64_t{0x9e3779b97f4a7c15} >> 40) & mask;
        while (slots_[slot] != none && vertices_[slots_[slot]] != vertex) slot = (slot + 1) & mask;
        return slot;
    }

    std::span<const Vertex> vertices_;
    std::vector<Member> slots_;
};

}  // namespace

Neighbourhood::Neighbourhood(const Network& network, Vertex centre, std::span<const Vertex> later)
    : vertices_(network.earlier(centre).begin(), network.earlier(centre).end()),
      words_((size() + 63) / 64) {
    network.prefetch(vertices_);
    std::ranges::sort(vertices_);
    rows_.resize((size() + later.size()) * words_);
    if (network.has_weights()) {
        for (const Vertex vertex : vertices_) weights_.push_back(network.weight(vertex));
    }
    const MemberTable table(vertices_);
    const auto row_of = [&](std::size_t member) {
        return std::span(rows_).subspan(member * words_, words_);
    };
    for (std::size_t from = 0; from < size() + later.size(); ++from) {
        throw_if_stopped_at(from);
        const bool is_member = from < size();
        for (const Vertex other :
             network.earlier(is_member ? vertices_[from] : later[from - size()])) {
            const Member to = table.find(other);
            if (to == MemberTable::none) continue;
            add_member(row_of(from), to);
            if (is_member) add_member(row_of(to), from);
        }
    }
}

Members Neighbourhood::all() const {
    Members members(words_, UINT64_MAX);
    if (size() % 64 != 0) members.back() >>= 64 - size() % 64;
    return members;
}

void Neighbourhood::colour(Members& uncoloured, std::vector<Bounded>& order) const {
    bt::with_best_cpu([&] { colour_greedily(uncoloured, order); });
}

void Neighbourhood::colour_greedily(Members& uncoloured, std::vector<Bounded>& order) const {
    // Kept between calls, since this is the inner loop of the search.
    thread_local struct {
        Members open;
        std::vector<Member> strangers;
        std::vector<Weight> left;
    } scratch;
    scratch.open.resize(words_);
    scratch.strangers.resize(std::max(scratch.strangers.size(), size()));
    scratch.left.resize(std::max(scratch.left.size(), size()));
    std::uint64_t* const open = scratch.open.data();
    Member* const strangers = scratch.strangers.data();
    Weight* const left = scratch.left.data();

    std::size_t count = 0;
    for_each_member(uncoloured, [&](Member member) {
        left[member] = weight(member);
        ++count;
    });
    order.resize(count);
    const std::size_t words = words_;
    Weight bound = 0;
    for (Bounded* next = order.data(); next != order.data() + count;) {
        std::copy_n(uncoloured.data(), words, open);
        Member* end = strangers;
        Weight lightest = INT64_MAX;
        for (std::size_t word = 0; word < words; ++word) {
            for (std::uint64_t rest = open[word]; rest != 0;) {
                const std::size_t member =
                    64 * word + static_cast<std::size_t>(std::countr_zero(rest));
                const std::uint64_t* const neighbours = &rows_[member * words];
                rest &= (rest - 1) & ~neighbours[word];
                for (std::size_t later = word + 1; later < words; ++later)
                    open[later] &= ~neighbours[later];
                *end++ = static_cast<Member>(member);
                lightest = std::min(lightest, left[member]);
            }
        }
        bound += lightest;
        for (const Member member : std::span(strangers, end)) {
            left[member] -= lightest;
            if (left[member] != 0) continue;
            remove_member(uncoloured, member);
            *next++ = {member, bound};
        }
    }
}

}  // namespace clique
