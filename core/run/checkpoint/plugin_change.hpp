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

// Null if the plugin has no model of that name.
const bt_model_type* type_of(const ModelVersion& model, const host::Plugin& plugin);

// Its author has promised that finished work stands for as long as its version does.
inline bool declares_version(const bt_model_type& type) {
    return type.version_is_declared || type.version > 1;
}

// Nothing if the plugin declares each of these models at this version. One with its own branching
// need only have that version, since what it saved can be checked.
std::optional<std::string> why_not_vouched_for(std::span<const ModelVersion> used,
                                               const host::Plugin& plugin);

// A hash of the choices that the snapshot's paths pick, and of those that its open paths pass by.
// For a model that branches in its own way it covers the numbering of its decisions.
// 0 if the model was too slow to say.
std::uint64_t hash_of_choices(const host::Model& model, const search::Snapshot& snapshot);

}  // namespace bt::run
