#include "run/checkpoint/fingerprint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace bt::run {

void Digest::add(std::string_view bytes) {
    XXH3_64bits_update(&state_, bytes.data(), bytes.size());
    size_ += bytes.size();
}

Digest::Digest(const std::filesystem::path& file, std::uint64_t most) : Digest() {
    std::ifstream stream(file, std::ios::binary);
    for (std::string chunk(1 << 16, '\0'); stream && most != 0;) {
        stream.read(chunk.data(),
                    static_cast<std::streamsize>(std::min<std::uint64_t>(most, chunk.size())));
        const auto size = static_cast<std::size_t>(stream.gcount());
        add({chunk.data(), size});
        most -= size;
    }
}

std::string contents_of(const std::filesystem::path& file) {
    const Digest digest(file);
    return fmt::format("{} bytes with hash {:016x}", digest.size(), digest.hash());
}

std::optional<std::string> difference(const Fingerprint& there, const Fingerprint& here) {
    const auto value_in = [](const Fingerprint& facts, const std::string& name) {
        const auto found = std::ranges::find(facts, name, &Fact::name);
        return found == facts.end() ? "the default" : found->value;
    };
    for (const Fingerprint* facts : {&there, &here}) {
        for (const Fact& fact : *facts) {
            if (value_in(there, fact.name) != value_in(here, fact.name))
                return fmt::format("{} is {} there and {} here", fact.name,
                                   value_in(there, fact.name), value_in(here, fact.name));
        }
    }
    return std::nullopt;
}

}  // namespace bt::run
