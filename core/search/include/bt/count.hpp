#pragma once

#include <cstdint>
#include <ostream>
#include <span>
#include <string>
#include <vector>

namespace bt {

// A number of solutions, exact at any size, and one plain word for as long as it fits.
class [[gnu::visibility("default")]] Count {
public:
    Count(std::uint64_t small = 0) : small_(small) {}  // NOLINT(google-explicit-constructor)

    // Words run from the least significant.
    static Count from_words(std::span<const std::uint64_t> words);
    std::span<const std::uint64_t> words() const {
        return large_.empty() ? std::span(&small_, 1) : large_;
    }

    Count& operator+=(const Count& other) {
        std::uint64_t sum = 0;
        if (large_.empty() && other.large_.empty() &&
            !__builtin_add_overflow(small_, other.small_, &sum)) {
            small_ = sum;
        } else {
            add_large(other);
        }
        return *this;
    }
    Count times(std::uint64_t factor) const;

    // The count, or the greatest 64-bit number if it is past that.
    std::uint64_t clamped() const { return large_.empty() ? small_ : UINT64_MAX; }
    std::string text() const;
    bool operator==(const Count&) const = default;

    friend std::ostream& operator<<(std::ostream& out, const Count& count) {
        return out << count.text();
    }

private:
    void add_large(const Count& other);

    std::uint64_t small_;  // zero while there is a large value
    std::vector<std::uint64_t> large_;
};

}  // namespace bt
