// A quick seeded pass over the fuzz targets, and the findings of scripts/fuzz, the thorough one.
#include <gtest/gtest.h>

#include <array>
#include <bt/limits.hpp>
#include <random>

#include "fuzz/targets.hpp"
#include "run/checkpoint/packing.hpp"

namespace {

std::string mutated(std::string bytes, std::mt19937& random) {
    constexpr std::array pieces{
        "\n",   " ", "-", "99999999999999999999", "\"", ",", "|", ":", "\\", "\xff", "0",
        "1e18", "[", "."};
    for (auto changes = 1 + random() % 3; changes > 0 && !bytes.empty(); --changes) {
        const std::size_t at = random() % bytes.size();
        switch (random() % 4) {
            case 0: bytes[at] = static_cast<char>(random()); break;
            case 1: bytes.erase(at, random() % 9); break;
            case 2: bytes.insert(at, pieces.at(random() % pieces.size())); break;
            default: bytes.insert(at, bytes.substr(random() % bytes.size(), random() % 30));
        }
    }
    return bytes;
}

TEST(Fuzz, ChangedSeedsAreAcceptedOrRefusedAndNothingElse) {
    for (const fuzz::Target& target : fuzz::targets()) {
        std::mt19937 random(1);
        for (const std::string& seed : target.seeds()) {
            ASSERT_TRUE(target.accepts(seed))
                << target.name << ": " << testing::PrintToString(seed);
            int refused = 0;
            for (int round = 0; round < 500; ++round) {
                const std::string bytes = mutated(seed, random);
                ASSERT_NO_THROW(refused += target.accepts(bytes) ? 0 : 1)
                    << testing::PrintToString(bytes);
            }
            EXPECT_GT(refused, 0);
        }
    }
}

// A time near 2^63 ns would overflow when it is saved again.
TEST(Fuzz, ANumberTooLargeForItsFieldIsMalformed) {
    using bt::run::pack;
    using bt::run::unpack;
    EXPECT_EQ(unpack<bt::Seconds>(pack(std::int64_t{1'500'000'000})).count(), 1.5);
    for (const std::int64_t nanoseconds : {INT64_MAX, std::int64_t{1} << 60, std::int64_t{-1}})
        EXPECT_THROW(unpack<bt::Seconds>(pack(nanoseconds)), bt::run::Malformed);
    EXPECT_THROW(unpack<bool>(pack(2U)), bt::run::Malformed);
    EXPECT_THROW(unpack<bt::Stop>(pack(256U)), bt::run::Malformed);
    EXPECT_THROW(unpack<std::uint32_t>(pack(std::uint64_t{1} << 32)), bt::run::Malformed);
}

}  // namespace
