#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

namespace bt::search {

// The standard distributions differ between libraries, so a seed would not repeat a run with them.
class Random {
public:
    Random(std::uint64_t seed, std::uint64_t stream) {
        std::seed_seq seeds{seed, seed >> 32, stream, stream >> 32};
        engine_.seed(seeds);
    }

    std::uint64_t word() { return engine_(); }
    std::size_t below(std::size_t end) {
        __extension__ using Wide = unsigned __int128;
        return static_cast<std::size_t>(Wide{engine_()} * end >> 64);
    }
    // Above 0, and at most 1.
    double share() { return static_cast<double>((engine_() >> 11) + 1) * 0x1p-53; }

private:
    std::mt19937_64 engine_;
};

}  // namespace bt::search
