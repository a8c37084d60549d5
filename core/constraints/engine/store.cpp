#include "constraints/engine/store.hpp"

#include <algorithm>
#include <bit>
#include <new>

namespace bt::cp {

Store::Store(const Network& network, bool adapts)
    : memory_(network.memory.account()), learns_(network.learns), adapts_(adapts), queue_(network) {
    use(network);
}

void Store::use(const Network& network) {
    network_ = &network;
    value_sets_ = network.value_sets.data();
    lazy_equalities_.clear();
    take_memory();
    if (learns_) {
        root_bounds_.assign(network.initial.begin(),
                            network.initial.begin() + 2 * Value{network.variables});
        latest_.assign(root_bounds_.size(), 0);
        own_ = {root_bounds_, network.reactions, network.equalities, network.equality_bits};
    }
    reactions_ = (learns_ ? own_.reactions : network.reactions).data();
    equalities_ = (learns_ ? own_.equalities : network.equalities).data();
    equality_bits_ = (learns_ ? own_.equality_bits : network.equality_bits).data();
}

Var Store::new_equality(View x, Value value) {
    assert(contains(x, value));
    if (2 * variables() >= Cause::most_indices) throw std::bad_alloc();
    if (lazy_equalities_.size() % 1024 == 1023) take_memory();
    const auto boolean = static_cast<Var>(2 * variables());
    const ValueSet& set = value_sets_[x.var >> 1];
    const std::size_t place = place_in(set, x.var, value - x.offset);
    lazy_equalities_.push_back({x.var & ~1U, set.base + static_cast<Value>(place)});
    for (const Value bound : {0, -1}) {
        own_.bounds.push_back(bound);
        own_.reactions.push_back(Network::is_lazy_equality);
        root_bounds_.push_back(bound);
        latest_.push_back(0);
    }
    bounds_ = own_.bounds.data();
    reactions_ = own_.reactions.data();
    own_.equality_bits[set.first_word + place / 64] |= 1ULL << place % 64;
    return own_.equalities[set.first_equality + place] = boolean;
}

std::vector<Range> Store::gaps(View x) const {
    std::vector<Range> found;
    for (Value value = min(x), after = 0; value < max(x); value = after) {
        after = next(x, value + 1);
        if (after != value + 1) found.emplace_back(value + 1, after - 1);
    }
    return found;
}

Value Store::next(View x, Value value) const {
    if (value <= min(x)) return min(x);
    if (value > max(x) || !can_have_holes(x)) return value;
    // The maximum is no hole, so both searches end.
    const ValueSet& set = value_sets_[x.var >> 1];
    const std::size_t place = place_in(set, x.var, value - x.offset);
    std::size_t index = set.first_word + place / 64;
    if ((x.var & 1) == 0) {
        if (const std::uint64_t rest = word(index) >> place % 64)
            return value + std::countr_zero(rest);
        value += static_cast<Value>(64 - place % 64);
        while (word(++index) == 0) value += 64;
        return value + std::countr_zero(word(index));
    }
    if (const std::uint64_t rest = word(index) << (63 - place % 64))
        return value + std::countl_zero(rest);
    value += static_cast<Value>(place % 64 + 1);
    while (word(--index) == 0) value += 64;
    return value + std::countl_zero(word(index));
}

std::uint64_t Store::size(View x) const {
    const View positive{x.var & ~1U};
    const Value least = min(positive);
    const Value most = max(positive);
    if (most - least < 2 || !can_have_holes(x)) return static_cast<std::uint64_t>(most - least) + 1;
    std::uint64_t count = 0;
    for (Value first = least; first <= most; first += 64)
        count += static_cast<std::uint64_t>(count_bits(mask(positive, first)));
    return count;
}

std::uint64_t Store::mask_in_general(View x, Value first) const {
    const Value least = std::max(min(x), first);
    const Value most = std::min(max(x), first + 63);
    if (least > most) return 0;
    const std::uint64_t range = ~0ULL >> (63 - (most - first)) & ~0ULL << (least - first);
    if (most - least < 2 && least == min(x) && most == max(x)) return range;
    if (!can_have_holes(x)) return range;
    if ((x.var & 1) != 0) return mask_of_negated(x, first);
    const ValueSet& set = value_sets_[x.var >> 1];
    const auto place = static_cast<std::size_t>(least - x.offset - set.base);
    const std::size_t index = set.first_word + place / 64;
    // The last cell is a spare one, so the word after any set can be read.
    const std::uint64_t upper = word(index + 1) << 1 << (63 - place % 64);
    return range & (word(index) >> place % 64 | upper) << (least - first);
}

std::uint64_t Store::mask_of_negated(View x, Value first) const {
    const Value most = std::min(max(x), first + 63);
    std::uint64_t bits = 0;
    for (Value value = next(x, first); value <= most; value = next(x, value + 1))
        bits |= 1ULL << (value - first);
    return bits;
}

bool Store::raise(Literal literal, Cause cause) {
    if (is_false(literal)) {
        conflict_ = {cause, {literal.var, max({literal.var}) + 1}};
        return false;
    }
    record(literal, cause);
    if (is_hole({literal.var}, literal.bound)) pass_holes(literal.var);
    return true;
}

void Store::pass_holes(Var var) {
    const Value bound = next({var}, bounds_[var] + 1);
    assert(bound <= max({var}));
    if (learns_) return record({var, bound}, Cause::of(Cause::holes, 0, 0));
    trail_.back().bound = bounds_[var] = bound;
}

bool Store::take_out(Var var, Value value, Cause cause) {
    const View x{var};
    if (is_fixed(x)) {
        conflict_ = {cause, {var, value}, true};
        return false;
    }
    const bool is_min = value == min(x);
    const bool is_end = is_min || value == max(x);
    // What holds at the root is never explained, and needs no Boolean.
    const Var equality = explains() ? make_equality(x, value) : equality_of(x, value);
    if (is_end && (equality == 0 || !learns_)) {
        cause.removes_old_bound = true;
        return raise(is_min ? x >= value + 1 : x <= value - 1, cause);
    }
    if (equality != 0 && !set(~truth_of(equality), cause)) return false;
    const ValueSet& set = value_sets_[var >> 1];
    const std::size_t place = place_in(set, var, value);
    const std::size_t index = set.first_word + place / 64;
    set_word(index, word(index) & ~(1ULL << place % 64));
    if (is_end) {
        pass_holes(is_min ? var : var ^ 1);
    } else {
        has_new_hole_ = true;
        queue_.push_all(network_->hole_watchers[var >> 1]);
    }
    return true;
}

// The variable is positive, its domain is within the 64 values, and no reason is needed.
bool Store::take_out_all(Var var, Value first, std::uint64_t values) {
    const View x{var};
    const Cause cause = Cause::of(Cause::stored, 0, 0);
    const std::uint64_t before = mask(x, first);
    const std::uint64_t kept = before & ~values;
    if (kept == 0) return fail(cause);
    const int low = std::countr_zero(kept);
    const int high = 63 - std::countl_zero(kept);
    if (first + low > min(x)) record(x >= first + low, cause);
    if (first + high < max(x)) record(x <= first + high, cause);
    std::uint64_t holes = (before & values & ~0ULL >> (63 - high)) >> low;
    if (holes == 0) return true;
    const ValueSet& set = value_sets_[var >> 1];
    const std::size_t place = place_in(set, var, first + low);
    const std::size_t index = set.first_word + place / 64;
    set_word(index, word(index) & ~(holes << place % 64));
    if (const std::uint64_t rest = holes >> 1 >> (63 - place % 64))
        set_word(index + 1, word(index + 1) & ~rest);
    queue_.push_all(network_->hole_watchers[var >> 1]);
    if ((reactions_[var] & Network::has_equalities) == 0) return true;
    for (; holes != 0; holes &= holes - 1) {
        const Var equality = equality_of(x, first + low + std::countr_zero(holes));
        if (equality != 0 && !Store::set(~truth_of(equality), cause)) return false;
    }
    return true;
}

void Store::store_reason() {
    if (premise_ != always) stored_.push_back(premise_);
    for (const Literal literal : reason_) stored_.push_back(literal);
    if (reason_.size() > 64) pay_for_trail();
}

// The heap may keep the room that a trail has left, and a search that learns has notes on it.
void Store::take_memory() {
    const std::size_t paid = trail_bytes() + trail_bytes() / 16 + (1 << 16);
    const std::size_t by_variable = learns_ ? 160 : 0;
    memory_.resize((learns_ ? 3 : 2) * paid + sizeof(Value) * network_->initial.size() +
                   (learns_ ? sizeof(Var) * network_->equalities.size() : 0) +
                   16 * network_->propagators.size() + by_variable * variables());
    paid_trail_bytes_ = paid;
}

}  // namespace bt::cp
