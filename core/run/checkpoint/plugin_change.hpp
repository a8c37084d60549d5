// Whether saved work still means what it did, once the plugin has been rebuilt.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "host/loading/plugin.hpp"
#include "search/job/snapshot.hpp"

namespace bt::run {

struct ModelVersion {
    std::string name;
    std::uint32_t version = 0;

    bool operator==(const ModelVersion&) const = default;
};

template <class Side>
void transfer(Side& side, ModelVersion& model) {
    side(model.name, model.version);
}

// Nothing if the plugin declares each of these models at this version.
std::optional<std::string> why_not_vouched_for(std::span<const ModelVersion> used,
                                               const host::Plugin& plugin);

// A hash of the choices that the snapshot's paths pick, and of those that its open paths pass by.
// 0 if the model was too slow to say.
std::uint64_t hash_of_choices(const host::Model& model, const search::Snapshot& snapshot);

}  // namespace bt::run
