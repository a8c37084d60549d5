#include "constraints/search/cdcl/saved_clauses.hpp"

#include <bt/varint.hpp>

namespace bt::cp {

void SavedClauses::add(const Store& store, std::span<const Literal> literals, std::size_t glue) {
    Clause& clause = clauses.emplace_back(Clause{{}, glue});
    for (const Literal literal : literals)
        clause.alternatives.push_back(Decision::meaning_of(literal, store));
}

std::string write_clauses(const SavedClauses& saved, std::uint64_t signature) {
    std::string bytes;
    append_varint(bytes, signature);
    append_varint(bytes, to_zigzag(saved.level));
    for (const auto& [alternatives, glue] : saved.clauses) {
        append_varint(bytes, alternatives.size());
        append_varint(bytes, glue);
        for (const auto [relation, var, value] : alternatives) {
            append_varint(bytes, 3 * std::uint64_t{var} + relation);
            append_varint(bytes, to_zigzag(value));
        }
    }
    return bytes;
}

std::optional<SavedClauses> read_clauses(std::string_view bytes, const Network& network,
                                         std::uint64_t signature) {
    if (take_varint(bytes) != signature) return std::nullopt;
    const std::optional<std::uint64_t> level = take_varint(bytes);
    if (!level) return std::nullopt;
    SavedClauses saved{from_zigzag(*level)};
    const auto below = [&](std::uint64_t end) {
        const std::optional<std::uint64_t> number = take_varint(bytes);
        return number && *number < end ? number : std::nullopt;
    };
    while (!bytes.empty()) {
        const auto size = below(bytes.size());
        const auto glue = below(INT32_MAX);
        if (size.value_or(0) == 0 || glue.value_or(0) == 0) return std::nullopt;
        auto& alternatives =
            saved.clauses.emplace_back(SavedClauses::Clause{{}, *glue}).alternatives;
        while (alternatives.size() < *size) {
            const auto code = below(6 * std::uint64_t{network.variables});
            const auto value = below(to_zigzag(3 * largest_value));
            if (!code || !value) return std::nullopt;
            alternatives.push_back({static_cast<Decision::Relation>(*code % 3),
                                    static_cast<Var>(*code / 3), from_zigzag(*value)});
        }
    }
    return saved;
}

}  // namespace bt::cp
