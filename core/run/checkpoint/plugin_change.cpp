#include "run/checkpoint/plugin_change.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bt/errors.hpp>

#include "host/model/choice_id.hpp"
#include "run/checkpoint/fingerprint.hpp"

namespace bt::run {
namespace {

// These keep a save quick in a deep or a wide tree. They are part of the format.
constexpr std::size_t most_levels = 1000;
constexpr std::size_t most_siblings = 4096;
constexpr std::size_t most_siblings_in_all = 100'000;

class ChoiceHash {
public:
    explicit ChoiceHash(const host::Model& model)
        : model_(model), kind_(host::lasting_id_kind(model)) {}

    void add(std::uint64_t word) {
        digest_.add({reinterpret_cast<const char*>(&word), sizeof word});
    }

    // It stops where the path no longer leads anywhere, which then shows in the hash.
    void add_path(std::span<const std::uint64_t> path, bool is_open) {
        const std::uint64_t index = model_.has_starts() && !path.empty() ? path.front() : 0;
        if (index >= model_.origin_count()) return;
        host::Origin origin = model_.origin(index);
        add(origin.weight);
        void* state = origin.state.get();
        path = path.subspan(model_.has_starts() && !path.empty() ? 1 : 0);
        for (std::size_t level = 0; level < most_levels && !model_.complete(state); ++level) {
            if (is_open) add_siblings(state);
            if (level == path.size() || path[level] >= host::Choices::too_many) return;
            const host::Choices choices = model_.choices(state, path[level] + 1);
            if (path[level] >= choices.size() || !model_.promising(state, choices[path[level]]))
                return;
            add(host::choice_id(model_, kind_, state, choices[path[level]], path[level]));
            model_.apply(state, choices[path[level]]);
        }
    }

    std::uint64_t hash() const { return digest_.hash(); }

private:
    void add_siblings(const void* state) {
        if (siblings_ >= most_siblings_in_all) return;
        const host::Choices choices = model_.choices(state, most_siblings);
        siblings_ += choices.size();
        add(choices.size());
        for (std::size_t position = 0; position < choices.size(); ++position) {
            // No other member need make sense of a choice that is refused.
            if (model_.promising(state, choices[position]))
                add(host::choice_id(model_, kind_, state, choices[position], position));
            add(position);
        }
    }

    const host::Model& model_;
    host::IdKind kind_;
    Digest digest_;
    std::size_t siblings_ = 0;
};

}  // namespace

const bt_model_type* type_of(const ModelVersion& model, const host::Plugin& plugin) {
    const auto type = std::ranges::find_if(
        plugin.models(), [&](const bt_model_type& each) { return each.name == model.name; });
    return type == plugin.models().end() ? nullptr : &*type;
}

std::optional<std::string> why_not_vouched_for(std::span<const ModelVersion> used,
                                               const host::Plugin& plugin) {
    for (const ModelVersion& model : used) {
        const bt_model_type* type = type_of(model, plugin);
        if (type == nullptr) return fmt::format("it no longer has the model {}", model.name);
        if (type->version != model.version)
            return fmt::format("its model {} was version {} and is now version {}", model.name,
                               model.version, type->version);
        if (!declares_version(*type) && type->branching == nullptr)
            return fmt::format(
                "its model {} does not declare model_version = {}, which would promise that the "
                "saved work still holds",
                model.name, model.version);
    }
    return std::nullopt;
}

std::uint64_t hash_of_choices(const host::Model& model, const search::Snapshot& snapshot) {
    // A model that asks whether to stop is slow, and could hold up the save for any length of time.
    const Clock::time_point give_up_at = Clock::now() + std::chrono::milliseconds(100);
    const host::StopQuery is_late = [&] { return Clock::now() >= give_up_at; };
    const host::StopScope scope(&is_late);
    ChoiceHash hash(model);
    try {
        hash.add(model.origin_count());
        if (model.has_own_branching()) {
            hash.add(host::call_plugin(model.type().branching->numbering, model.self()));
        } else if (snapshot.summary.solution) {
            hash.add_path(*snapshot.summary.solution, false);
        }
        for (const search::Task& task : snapshot.frontier) {
            // Before a root is visited, no position stands for a choice.
            if (!task.of_origins && !task.work.has_decisions()) hash.add_path(task.work.path, true);
        }
    } catch (const host::PluginFailure&) {
        hash.add(0);  // a member that fails here fails alike at the next resume
    } catch (const CallStopped&) {
        return 0;
    }
    return hash.hash();
}

}  // namespace bt::run
