#include "search/improve/replay/id_rule.hpp"

#include <algorithm>
#include <bt/random.hpp>
#include <cstring>
#include <optional>
#include <vector>

namespace bt::search {
namespace {

using host::ByteMask;
using ChoiceBytes = ByteMask;  // padded with zeros

struct ChoiceSample {
    std::size_t size;  // of a choice
    std::vector<ChoiceBytes> in_solution{}, in_dives{};
    std::vector<std::vector<ChoiceBytes>> siblings{};

    ChoiceBytes bytes_of(const void* choice) const {
        ChoiceBytes bytes{};
        std::memcpy(bytes.data(), choice, size);
        return bytes;
    }

    void dive(const host::Model& model, std::size_t most_steps, Random& random) {
        constexpr std::size_t most_siblings = 32;
        host::State state = model.origin(0).state;
        while (in_dives.size() < most_steps && !model.complete(state.get())) {
            const host::Choices choices = model.choices(state.get(), 1024);
            std::vector<ChoiceBytes>& promising = siblings.emplace_back();
            std::size_t picked = 0;
            for (std::size_t at = 0; at < choices.size() && promising.size() < most_siblings;
                 ++at) {
                if (!model.promising(state.get(), choices[at])) continue;
                promising.push_back(bytes_of(choices[at]));
                if (random.below(promising.size()) == 0) picked = at;
            }
            if (promising.empty()) return;
            in_dives.push_back(bytes_of(choices[picked]));
            model.apply(state.get(), choices[picked]);
        }
    }

    std::vector<std::uint64_t> distinct_ids(const std::vector<ChoiceBytes>& choices,
                                            const ByteMask& mask) const {
        std::vector<std::uint64_t> ids;
        ids.reserve(choices.size());
        for (const ChoiceBytes& choice : choices)
            ids.push_back(host::masked_id(choice.data(), size, mask));
        std::ranges::sort(ids);
        ids.erase(std::ranges::unique(ids).begin(), ids.end());
        return ids;
    }

    // How many of the dives' choices are the solution's, if that has at least `least_ids` distinct.
    std::size_t recognised(const ByteMask& mask, std::size_t least_ids = 0) const {
        const std::vector<std::uint64_t> known = distinct_ids(in_solution, mask);
        if (known.size() < least_ids) return 0;
        return static_cast<std::size_t>(std::ranges::count_if(in_dives, [&](const auto& choice) {
            return std::ranges::binary_search(known, host::masked_id(choice.data(), size, mask));
        }));
    }

    bool tells_siblings_apart(const ByteMask& mask) const {
        return std::ranges::all_of(siblings, [&](const std::vector<ChoiceBytes>& choices) {
            return distinct_ids(choices, mask).size() == choices.size();
        });
    }

    bool differs_among_siblings(std::size_t byte) const {
        const auto differ = [&](const auto& a, const auto& b) { return a[byte] != b[byte]; };
        return std::ranges::any_of(siblings, [&](const std::vector<ChoiceBytes>& choices) {
            return std::ranges::adjacent_find(choices, differ) != choices.end();
        });
    }
};

std::optional<ByteMask> identifying_bytes(const host::Model& model, const host::Path& solution) {
    ChoiceSample sample{model.type().choice_size};
    if (sample.size < 4 || sample.size > sizeof(ByteMask)) return std::nullopt;
    host::for_each_choice_on(
        model, solution,
        [&](const void* /*state*/, const void* choice, std::uint64_t /*position*/) {
            sample.in_solution.push_back(sample.bytes_of(choice));
        });
    Random random(0);
    for (int dives_made = 0; dives_made < 16; ++dives_made)
        sample.dive(model, std::min<std::size_t>(2 * solution.size(), 256), random);

    ByteMask whole;
    whole.fill(0xff);
    ByteMask alike_in_siblings{};
    for (std::size_t byte = 0; byte < sample.size; ++byte)
        alike_in_siblings.at(byte) = sample.differs_among_siblings(byte) ? 0 : 0xff;
    std::optional<ByteMask> best;
    std::size_t most = sample.recognised(whole) * 3 / 2 + 4;
    const auto try_mask = [&](const ByteMask& mask, std::size_t least_ids) {
        const std::size_t count = sample.recognised(mask, least_ids);
        if (count <= most || !sample.tells_siblings_apart(mask)) return;
        most = count;
        best = mask;
    };
    // One run of neighbouring fields is left out, the shortest that does as well as any.
    for (std::size_t length = 2; length < sample.size; length += 2) {
        for (std::size_t from = 0; from + length <= sample.size && most < sample.in_dives.size();
             from += 2) {
            ByteMask mask = whole;
            std::copy_n(&alike_in_siblings.at(from), length, &mask.at(from));
            try_mask(mask, 0);
            // What a state's choices share may go too, such as the stop that a tour is at. But the
            // vertex that a colour is for must stay, or most steps would have the same few ids.
            std::fill_n(&mask.at(from), length, 0);
            try_mask(mask, (3 * solution.size() + 3) / 4);
        }
    }
    return best;
}

}  // namespace

host::IdRule best_id_rule(const host::Model& model, const host::Path& solution) {
    if (model.type().choice_id != nullptr || !model.type().choices_are_plain)
        return host::lasting_id_kind(model);
    const std::optional<ByteMask> mask = identifying_bytes(model, solution);
    return mask ? host::IdRule(*mask) : host::IdKind::bytes;
}

}  // namespace bt::search
