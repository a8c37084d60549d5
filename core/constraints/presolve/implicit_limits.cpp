#include "constraints/presolve/implicit_limits.hpp"

#include <algorithm>

#include "constraints/model/wording.hpp"
#include "constraints/presolve/interval_inference.hpp"

namespace bt::cp {
namespace {

Value usual_limit(const Description& description) {
    Wide largest = 0;
    for (const Statement& statement : description.statements) {
        for_each_leaf(statement.kind, [&]<class Leaf>(const Leaf& leaf) {
            Wide size = 0;
            if constexpr (std::is_same_v<Leaf, View>) size = magnitude(leaf.offset);
            if constexpr (std::is_same_v<Leaf, Value>) size = magnitude(Wide{leaf});
            if (size < unbounded) largest = std::max(largest, size);
        });
    }
    return static_cast<Value>(std::clamp<Wide>(4 * largest, INT32_MAX, largest_value));
}

}  // namespace

ImplicitLimits::ImplicitLimits(const Description& description, const std::vector<bool>& enabled)
    : description_(description), domains_(description.domains) {
    const auto is_open = [](Range range) { return !is_finite(range); };
    if (std::ranges::none_of(domains_, is_open)) return;
    for (const auto& [kind, enforcement, source] : description.statements) {
        if (!enabled[source] || !enforcement.is_unconditional()) continue;
        bool has_open_term = false;
        for_each_term(kind, [&](View x) { has_open_term |= is_open(domains_[x.var >> 1]); });
        if (has_open_term) statements_.push_back(source);
    }
    IntervalInference inference(description, statements_);
    inference.run();
    const Value usual = usual_limit(description);
    // What is defined by others has its bounds from theirs, so those are limited first.
    for (const std::vector<View>* variables : {&description.decisions, &description.auxiliaries}) {
        for (const View x : *variables) {
            const std::uint32_t index = x.var >> 1;
            const Range known = inference.domain(index);
            if (is_finite(known)) continue;
            Range limit = known;
            // A bound that is known, but too large to keep, says that such values are meant.
            if (limit.first < -largest_value)
                limit.first =
                    limit.first != -unbounded
                        ? -largest_value
                        : std::max(std::min<Value>(known.second, 0) - usual, -largest_value);
            if (limit.second > largest_value)
                limit.second =
                    limit.second != unbounded
                        ? largest_value
                        : std::min(std::max<Value>(known.first, 0) + usual, largest_value);
            limits_.emplace_back(index, limit);
            inference.narrow({2 * index}, limit.first, limit.second);
        }
        inference.run();
    }
    for (std::uint32_t index = 0; index < domains_.size(); ++index)
        domains_[index] = inference.domain(index);
}

std::string ImplicitLimits::caveat(Gain level) const {
    if (limits_.empty()) return {};
    IntervalInference inference(description_, statements_);
    if (description_.gain && level != no_gain)
        inference.narrow(*description_.gain, Wide{level} + 1, IntervalInference::infinity);
    inference.run();
    if (inference.is_contradictory()) return {};
    for (const auto& [index, limit] : limits_) {
        const Range needed = inference.domain(index);
        const bool is_low = needed.first < limit.first;
        if (!is_low && needed.second <= limit.second) continue;
        return variable_name(description_, index) + " was searched only " +
               (is_low ? "down to " + std::to_string(limit.first)
                       : "up to " + std::to_string(limit.second)) +
               ", so nothing is proved beyond that; give it bounds, within 2^60";
    }
    return {};
}

}  // namespace bt::cp
