// A place in a state's choices. A cursor owns its range and never moves, so the range may point
// into itself or into the state.
//
// Here and in the kernels, a local choice is not const. g++ keeps a const struct in memory, and a
// copy of it then stalls on the stores of its fields.
#pragma once

#include <algorithm>
#include <bit>
#include <bt/choices.hpp>
#include <bt/detail/cpu.hpp>
#include <cstdint>
#include <iterator>
#include <limits>
#include <optional>
#include <utility>

namespace bt::detail {

inline constexpr std::uint64_t no_position = std::numeric_limits<std::uint64_t>::max();

// Runs also when a member throws, so that the path to it is known.
template <class Action>
struct OnExit {
    Action action;
    BT_INLINE ~OnExit() { action(); }
};
template <class Action>
OnExit(Action) -> OnExit<Action>;

template <class Range, class Choice>
class Cursor {
public:
    template <class Make>
    Cursor(std::in_place_t /*tag*/, const Make& make) : range_(make()), next_(std::begin(range_)) {
        if constexpr (sized) limit_ = static_cast<std::uint64_t>(std::size(range_));
    }
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;

    bool more() {
        if constexpr (sized) return position_ < limit_;
        return position_ < limit_ && next_ != std::end(range_);
    }

    Choice take() {
        ++position_;
        auto choice = static_cast<Choice>(*next_);
        ++next_;
        return choice;
    }

    // Takes choices until one is wanted, which it returns, or until it has passed over `most`. The
    // place is kept in registers meanwhile. There must be at least one more.
    template <class Wanted>
    BT_INLINE std::optional<Choice> take_wanted(const Wanted& wanted, std::uint64_t most,
                                                std::uint64_t& passed) {
        const std::uint64_t first = position_;
        const std::uint64_t last = first + std::min(most, limit_ - first);
        std::uint64_t position = first;
        auto next = std::move(next_);
        const OnExit put_back{[&]() BT_INLINE {
            position_ = position;
            next_ = std::move(next);
        }};
        do {
            ++position;
            auto choice = static_cast<Choice>(*next);
            ++next;
            if (wanted(choice)) return choice;
            ++passed;
        } while (position != last && (sized || next != std::end(range_)));
        return std::nullopt;
    }

    // Positions of the next choice, and of the first that is not this cursor's to try.
    std::uint64_t position() const { return position_; }
    std::uint64_t limit() const { return limit_; }

    void end_at(std::uint64_t limit) { limit_ = std::min(limit_, limit); }

    void skip_to(std::uint64_t position) {
        for (; position_ < position && more(); ++position_) ++next_;
    }

private:
    static constexpr bool sized = requires(Range& range) { std::size(range); };

    Range range_;
    decltype(std::begin(std::declval<Range&>())) next_;
    std::uint64_t limit_ = no_position;
    std::uint64_t position_ = 0;  // apart from `next_`, or one vector would load both, and stall
};

template <class Range>
concept Indexable = requires(Range& range) {
    std::size(range);
    { std::begin(range) } -> std::random_access_iterator;
};

// The position is the whole place, which keeps the scan of refused choices as short as a loop's.
template <Indexable Range, class Choice>
class Cursor<Range, Choice> {
public:
    template <class Make>
    Cursor(std::in_place_t /*tag*/, const Make& make)
        : range_(make()),
          first_(std::begin(range_)),
          limit_(static_cast<std::uint64_t>(std::size(range_))) {}
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;

    bool more() const { return position_ < limit_; }

    Choice take() { return at(position_++); }

    template <class Wanted>
    BT_INLINE std::optional<Choice> take_wanted(const Wanted& wanted, std::uint64_t most,
                                                std::uint64_t& passed) {
        const std::uint64_t first = position_;
        const std::uint64_t last = std::min(first + most, limit_);
        std::uint64_t position = first;
        const OnExit put_back{[&]() BT_INLINE { position_ = position; }};
        do {
            Choice choice = at(position++);
            if (!wanted(choice)) continue;
            passed += position - first - 1;
            return choice;
        } while (position < last);
        passed += position - first;
        return std::nullopt;
    }

    std::uint64_t position() const { return position_; }
    std::uint64_t limit() const { return limit_; }

    void end_at(std::uint64_t limit) { limit_ = std::min(limit_, limit); }
    void skip_to(std::uint64_t position) {
        position_ = std::max(position_, std::min(position, limit_));
    }

    Choice at(std::uint64_t position) const {
        return static_cast<Choice>(first_[static_cast<std::iter_difference_t<Iterator>>(position)]);
    }

private:
    using Iterator = decltype(std::begin(std::declval<Range&>()));

    Range range_;
    Iterator first_;
    std::uint64_t position_ = 0;
    std::uint64_t limit_;
};

// Positions in a mask are counted only when they are asked for.
template <class Word, class Choice>
class Cursor<Bits<Word>, Choice> {
public:
    template <class Make>
    Cursor(std::in_place_t /*tag*/, const Make& make) : mine_(make().mask), rest_(mine_) {}

    bool more() const { return rest_ != 0; }

    Choice take() {
        const auto bit = static_cast<Word>(rest_ & -rest_);
        rest_ ^= bit;
        return static_cast<Choice>(bit);
    }

    // A mask is short, so any `most` but 1 takes it to its end.
    template <class Wanted>
    BT_INLINE std::optional<Choice> take_wanted(const Wanted& wanted, std::uint64_t most,
                                                std::uint64_t& passed) {
        Word rest = rest_;
        const OnExit put_back{[&]() BT_INLINE { rest_ = rest; }};
        do {
            const auto bit = static_cast<Word>(rest & -rest);
            rest ^= bit;
            if (wanted(static_cast<Choice>(bit))) return static_cast<Choice>(bit);
            ++passed;
        } while (rest != 0 && most != 1);
        return std::nullopt;
    }

    std::uint64_t position() const { return Bits<Word>{static_cast<Word>(mine_ ^ rest_)}.size(); }
    std::uint64_t limit() const { return Bits<Word>{mine_}.size(); }

    void end_at(std::uint64_t end) {
        while (limit() > end) mine_ ^= std::bit_floor(mine_);
        rest_ &= mine_;
    }

    void skip_to(std::uint64_t wanted) {
        for (std::uint64_t at = position(); at < wanted && more(); ++at) take();
    }

    Word rest() const { return rest_; }
    void finish() { rest_ = 0; }

private:
    Word mine_;
    Word rest_;
};

}  // namespace bt::detail
