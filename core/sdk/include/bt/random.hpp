// Random numbers that a seed repeats anywhere. The standard distributions differ between libraries.
#pragma once

#include <cstdint>

namespace bt {

// SplitMix64 (Steele, Lea and Flood, 2014).
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}
    // One of many unrelated sequences for one seed, as for each thread.
    Random(std::uint64_t seed, std::uint64_t stream)
        : state_(Random(Random(seed).next() ^ stream).next()) {}

    std::uint64_t next() {
        std::uint64_t word = state_ += 0x9e3779b97f4a7c15;
        word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
        word = (word ^ word >> 27) * 0x94d049bb133111eb;
        return word ^ word >> 31;
    }
    // At least 0, and less than `end`.
    std::uint64_t below(std::uint64_t end) {
        __extension__ using Wide = unsigned __int128;
        return static_cast<std::uint64_t>(Wide{next()} * end >> 64);
    }
    // At least 0, and less than 1.
    double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

private:
    std::uint64_t state_;
};

}  // namespace bt
