#include "constraints/engine/clause_store.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace bt::cp {

Buckets::Buckets(Value min, Value max, std::size_t its_first, std::uint16_t most)
    : least(min), first(static_cast<std::uint32_t>(its_first)) {
    const Value last = std::max<Value>(max - min - 1, 0);
    while (last >> shift >= most) ++shift;
    count = static_cast<std::uint16_t>((last >> shift) + 1);
}

template <class Use>
void ClauseStore::for_each_clause(const Use& use) const {
    for (Ref clause = 0; clause < slots_.size(); clause += 1 + slots_[clause].header.size)
        use(clause, slots_[clause].header);
}

ClauseStore::Ref ClauseStore::add(const Store& store, std::span<const Literal> literals,
                                  std::size_t glue) {
    if (slots_.size() + literals.size() >= UINT32_MAX) throw std::bad_alloc();
    assert(literals.size() >= 2 && literals[0].var != literals[1].var);
    buckets_.resize(2 * store.variables());
    const auto clause = static_cast<Ref>(slots_.size());
    slots_.push_back(
        {.header = {static_cast<std::uint32_t>(literals.size()), increment_,
                    static_cast<std::uint16_t>(std::min<std::size_t>(glue, 9999) & 0x7fff), 0, 2}});
    for (const Literal literal : literals)
        slots_.push_back({.packed = {literal.bound, literal.var}});
    watch(store, literals[0], slots_[clause + 2].packed, clause);
    watch(store, literals[1], slots_[clause + 1].packed, clause);
    learnt_ += glue != 0 ? 1 : 0;
    return clause;
}

inline void ClauseStore::watch(const Store& store, Literal literal, Packed blocker, Ref clause) {
    const auto [var, bound] = ~literal;
    Buckets& buckets = buckets_[var];
    if (buckets.count == 0) [[unlikely]] {
        buckets = {store.root_bound(var), -store.root_bound(var ^ 1), lists_.size(), 256};
        lists_.resize(lists_.size() + buckets.count);
    }
    lists_[buckets.of(bound)].push_back({blocker, clause});
}

bool ClauseStore::propagate(Store& store, const Change& change) {
    const Buckets& buckets = buckets_[change.var];
    const std::uint32_t last = buckets.of(change.bound);
    for (std::uint32_t list = buckets.of(change.old_bound + 1); list <= last; ++list) {
        if (!lists_[list].empty() && !visit(store, change.var ^ 1, list)) return false;
    }
    return true;
}

// A new watch is on another signed variable, so it never joins the list that is being walked.
bool ClauseStore::visit(Store& store, Var falsified, std::uint32_t list) {
    Watch* const begin = lists_[list].data();
    Watch* const end = begin + lists_[list].size();
    Watch* kept = begin;
    Watch* next = begin;
    auto work = static_cast<std::size_t>(end - begin) / 2;
    bool holds = true;
    while (holds && next != end) {
        Watch& current = *kept++ = *next++;
        if (store.is_true(current.blocker.literal())) continue;
        Header& header = slots_[current.clause].header;
        Slot* const literals = &slots_[current.clause + 1];
        work += 3;
        const std::size_t own = literals[0].packed.var == falsified ? 0 : 1;
        const Packed watched = literals[own].packed;
        const Packed other = literals[own ^ 1].packed;
        current.blocker = other;
        if (store.is_true(other.literal()) || !store.is_false(watched.literal())) continue;

        std::uint32_t place = header.resume;
        while (place < header.size && store.is_false(literals[place].packed.literal())) ++place;
        if (place == header.size) {
            place = 2;
            while (place < header.resume && store.is_false(literals[place].packed.literal()))
                ++place;
            if (place == header.resume) place = header.size;
        }
        work += std::min(header.size, 64U) / 16;
        if (place == header.size) {
            literals[0].packed = other;
            literals[1].packed = watched;
            holds = store.set(other.literal(), Cause::of(Cause::watched_clause, 0, current.clause));
        } else if (const Packed found = literals[place].packed; store.is_true(found.literal())) {
            current.blocker = found;
        } else {
            header.resume = static_cast<std::uint16_t>(std::min<std::uint32_t>(place, UINT16_MAX));
            literals[place].packed = watched;
            literals[own].packed = found;
            watch(store, found.literal(), other, current.clause);
            --kept;
        }
    }
    while (next != end) *kept++ = *next++;
    lists_[list].resize(static_cast<std::size_t>(kept - begin));
    store.charge(work);
    return holds;
}

void ClauseStore::explain(Ref clause, Explanation& why) const {
    for (std::uint32_t place = 1; place < slots_[clause].header.size; ++place)
        why.add(~slots_[clause + 1 + place].packed.literal());
}

void ClauseStore::bump(Ref clause) { slots_[clause].header.activity += increment_; }

void ClauseStore::decay() {
    constexpr float largest_increment = 1e20F;
    increment_ *= 1.001F;
    if (increment_ < largest_increment) return;
    for_each_clause([&](Ref clause, const Header& header) {
        if (header.activity > 0) slots_[clause].header.activity /= increment_;
    });
    increment_ = 1;
}

void ClauseStore::mark_worse_half(std::size_t spared_glue) {
    std::vector<std::pair<float, Ref>> ranked;
    for_each_clause([&](Ref clause, const Header& header) {
        if (header.glue > spared_glue) ranked.emplace_back(header.activity, clause);
    });
    const auto middle = ranked.begin() + std::ssize(ranked) / 2;
    std::ranges::nth_element(ranked, middle);
    for (auto worse = ranked.begin(); worse != middle; ++worse)
        slots_[worse->second].header.activity = -1;
}

void ClauseStore::mark_all_learnt() {
    for_each_clause([&](Ref clause, const Header& header) {
        if (header.glue != 0) slots_[clause].header.activity = -1;
    });
}

void ClauseStore::collect(Store& store, std::span<Change> trail) {
    std::vector<std::pair<Ref, Cause*>> causes;
    for (Change& change : trail) {
        if (change.cause.kind == Cause::watched_clause)
            causes.emplace_back(change.cause.detail, &change.cause);
    }
    std::ranges::sort(causes);
    const auto holds_at_root = [&](Literal literal) {
        return store.root_bound(literal.var) >= literal.bound;
    };
    store.charge(slots_.size());
    std::ranges::fill(buckets_, Buckets{});
    lists_.clear();
    learnt_ = 0;

    auto cause = causes.begin();
    Ref kept = 0;
    for (Ref clause = 0, next = 0; clause < slots_.size(); clause = next) {
        Header header = slots_[clause].header;
        next = clause + 1 + header.size;
        const std::span<const Slot> literals(&slots_[clause + 1], header.size);
        bool is_cause = false;
        for (; cause != causes.end() && cause->first == clause; ++cause, is_cause = true)
            cause->second->detail = kept;
        if (!is_cause &&
            (header.activity < 0 ||
             std::ranges::any_of(
                 literals, [&](const Slot& slot) { return holds_at_root(slot.packed.literal()); })))
            continue;
        header.size = 0;
        for (const Slot slot : literals) {
            if (header.size < 2 || !holds_at_root(~slot.packed.literal()))
                slots_[kept + ++header.size] = slot;
        }
        header.activity = std::max(header.activity / increment_, 0.0F);
        header.resume = 2;
        slots_[kept].header = header;
        watch(store, slots_[kept + 1].packed.literal(), slots_[kept + 2].packed, kept);
        watch(store, slots_[kept + 2].packed.literal(), slots_[kept + 1].packed, kept);
        learnt_ += header.glue != 0 ? 1 : 0;
        kept += 1 + header.size;
    }
    slots_.resize(kept);
    if (slots_.capacity() > 4 * slots_.size()) slots_.shrink_to_fit();
    increment_ = 1;
}

std::vector<ClauseStore::Ref> ClauseStore::to_vivify(std::size_t most_glue) const {
    std::vector<Ref> clauses;
    for_each_clause([&](Ref clause, const Header& header) {
        if (header.glue != 0 && header.glue <= most_glue && header.size > 2 &&
            !header.is_vivified && header.activity > 0)
            clauses.push_back(clause);
    });
    std::ranges::stable_sort(clauses, {},
                             [&](Ref clause) { return -slots_[clause].header.activity; });
    return clauses;
}

std::vector<Literal> ClauseStore::vivify(Ref clause) {
    slots_[clause].header.is_vivified = 1;
    return literals_of(clause);
}

std::vector<Literal> ClauseStore::literals_of(Ref clause) const {
    std::vector<Literal> literals(slots_[clause].header.size);
    for (Literal& literal : literals) literal = slots_[++clause].packed.literal();
    return literals;
}

std::vector<std::vector<Literal>> ClauseStore::best(std::size_t glue,
                                                    std::size_t most_literals) const {
    std::vector<std::pair<std::uint16_t, Ref>> ranked;
    for_each_clause([&](Ref clause, const Header& header) {
        if (header.glue != 0 && header.glue <= glue) ranked.emplace_back(glue_of(clause), clause);
    });
    std::ranges::sort(ranked);
    std::vector<std::vector<Literal>> clauses;
    for (const auto& [its_glue, clause] : ranked) {
        const std::uint32_t size = slots_[clause].header.size;
        if (size > most_literals) break;
        most_literals -= size;
        clauses.push_back(literals_of(clause));
    }
    return clauses;
}

}  // namespace bt::cp
