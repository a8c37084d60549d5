#include "constraints/model/aliases.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace bt::cp {
namespace {

// Disjoint sets of variables, each a view of the one with the narrowest domain.
class AliasSets {
public:
    explicit AliasSets(std::span<const Range> domains) : domains_(domains) {
        for (Var var = 0; var < 2 * domains.size(); var += 2) parents_.push_back({var});
    }

    View find(View x) {
        while (parents_[x.var >> 1].var >> 1 != x.var >> 1) {
            View& parent = parents_[x.var >> 1];
            parent = step(parent);
            x = step(x);
        }
        return x;
    }

    // False if it leaves the equation to a propagator, as it does one that cannot hold.
    bool unite(View x, View y) {
        x = find(x);
        y = find(y);
        if (x.var >> 1 == y.var >> 1) return x == y;
        if (std::pair(width(x), x.var) < std::pair(width(y), y.var)) std::swap(x, y);
        if ((x.var & 1) != 0) {
            x = -x;
            y = -y;
        }
        y = y - x.offset;
        const auto [least, most] = bounds(y);
        const Range own = domains_[x.var >> 1];
        if (most < own.first || least > own.second || magnitude(y.offset) > largest_value / 1024)
            return false;
        offsets_ += magnitude(y.offset);
        if (offsets_ > largest_value) return false;
        parents_[x.var >> 1] = y;
        return true;
    }

private:
    View step(View x) const {
        const View parent = parents_[x.var >> 1];
        return ((x.var & 1) != 0 ? -parent : parent) + x.offset;
    }
    Value width(View x) const { return domains_[x.var >> 1].second - domains_[x.var >> 1].first; }
    Range bounds(View x) const {
        const auto [least, most] = domains_[x.var >> 1];
        return (x.var & 1) != 0 ? Range{x.offset - most, x.offset - least}
                                : Range{x.offset + least, x.offset + most};
    }

    std::span<const Range> domains_;
    std::vector<View> parents_;
    Wide offsets_ = 0;  // their sum bounds the offset of any view
};

// The two sides, if it equates two views.
std::optional<std::pair<View, View>> sides_of(const Description& description,
                                              const Statement& statement) {
    if (statement.kind != Constraint::Kind::equal || !statement.is_unconditional() ||
        statement.term_count != 2)
        return std::nullopt;
    const std::span<const View> terms = description.terms_of(statement);
    const std::span<const Value> numbers = description.numbers_of(statement);
    const auto is_unit = [](Value number) { return number == 1 || number == -1; };
    if (!is_unit(numbers[0]) || !is_unit(numbers[1]) || clamped(numbers[2]) != numbers[2])
        return std::nullopt;
    return std::pair(numbers[0] > 0 ? terms[0] : -terms[0],
                     (numbers[1] > 0 ? -terms[1] : terms[1]) + numbers[2]);
}

}  // namespace

Aliases find_aliases(const Description& description, std::span<const Range> domains,
                     const std::vector<bool>& enabled) {
    Aliases aliases;
    AliasSets sets(domains);
    for (std::size_t index = 0; index < description.statements.size(); ++index) {
        const auto sides = sides_of(description, description.statements[index]);
        aliases.is_used.push_back(enabled[index] && sides &&
                                  sets.unite(sides->first, sides->second));
    }
    std::vector<Var> numbers(domains.size());
    for (Var index = 0; index < domains.size(); ++index) {
        if (sets.find({2 * index}).var != 2 * index) continue;
        numbers[index] = static_cast<Var>(2 * aliases.originals.size());
        aliases.originals.push_back(index);
    }
    aliases.views.reserve(domains.size());
    for (Var index = 0; index < domains.size(); ++index) {
        const View root = sets.find({2 * index});
        aliases.views.emplace_back(numbers[root.var >> 1] | (root.var & 1), root.offset);
    }
    return aliases;
}

}  // namespace bt::cp
