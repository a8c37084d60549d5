// What makes two runs the same search, for checkpoints and for the ranks of a cluster.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "search/tables/hash.hpp"

namespace bt::run {

// XXH3 with 64 bits, of bytes that come in pieces.
class Digest {
public:
    Digest() { XXH3_64bits_reset(&state_); }

    // Of up to `most` bytes from the start of a file; fewer if it ends or cannot be read.
    explicit Digest(const std::filesystem::path& file, std::uint64_t most = UINT64_MAX);

    void add(std::string_view bytes);
    std::uint64_t size() const { return size_; }
    std::uint64_t hash() const { return XXH3_64bits_digest(&state_); }

private:
    XXH3_state_t state_{};
    std::uint64_t size_ = 0;
};

struct Fact {
    std::string name, value;
};
using Fingerprint = std::vector<Fact>;

template <class Side>
void transfer(Side& side, Fact& fact) {
    side(fact.name, fact.value);
}

// "1234 bytes with hash 00ff..."
std::string contents_of(const std::filesystem::path& file);

// "params.n is 8 there and 9 here", for the first fact that differs.
std::optional<std::string> difference(const Fingerprint& there, const Fingerprint& here);

}  // namespace bt::run
