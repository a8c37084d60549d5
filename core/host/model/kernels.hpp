// The dive and expand kernels, behind safe calls: the plugin's own, or else the plain ones.
#pragma once

#include <bt/abi.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/failure.hpp"
#include "host/model/model.hpp"
#include "host/model/whereabouts.hpp"

namespace bt::host {

// The choices at positions [from, to) of the state that `path` reaches, and those that `levels`
// leave untried beside the path's last positions.
struct Work {
    Path path{};
    std::uint64_t from = 0;
    std::uint64_t to = UINT64_MAX;
    Gain ceiling = unlimited;
    std::vector<bt_level> levels{};

    std::size_t base_depth() const { return path.size() - levels.size(); }
    // Then only the model's own dive can read it, with no observer.
    bool has_decisions() const { return !path.empty() && path.front() >= BT_DECISION_BIT; }
    bt_work abi() const {
        return {sizeof(bt_work), path.data(),   path.size(),  from, to,
                ceiling,         levels.data(), levels.size()};
    }
    // Over all of it; no_gain when it holds no choice.
    Gain highest_ceiling() const;
};

inline std::string_view view_of(bt_bytes bytes) {
    return {static_cast<const char*>(bytes.data), bytes.size};
}

// Shows nodes to anything that has `bool visit(const bt_node&)`, which may throw.
template <class Visitor>
bt_observer observer_of(Visitor& visitor, std::uint32_t show) {
    const auto visit = [](void* context, const bt_node* node) {
        return called_back([&] { return static_cast<Visitor*>(context)->visit(*node); });
    };
    return {sizeof(bt_observer), &visitor, show, visit};
}

enum class DiveEvent : std::uint8_t {
    paused = BT_DIVE_PAUSED,
    solution = BT_DIVE_SOLUTION,
    finished = BT_DIVE_FINISHED,
};

class Dive {
public:
    Dive(const Model& model, const bt_shared& shared, const bt_observer* observer, bool lanes,
         const bt_pass* pass = nullptr);
    Dive(const Dive&) = delete;
    Dive& operator=(const Dive&) = delete;
    ~Dive();

    // "lanes/avx2", "dive/baseline" or "dive/plain"
    const std::string& name() const { return name_; }

    void begin(const Work& work);
    DiveEvent run(const bt_budget& budget, bt_tally& tally);
    Path path();
    std::optional<Work> split();
    Work untried();

private:
    bt_dive_kernel kernel_{};
    void* dive_ = nullptr;
    std::string name_;
    WhereaboutsQuery whereabouts_;
};

// Whether an unobserved dive has lanes.
bool has_lanes(const bt_model_type& type, Cpu cpu);

// Whether an unobserved dive can use the cache of a pass.
bool caches_keys(const Model& model);

// The children of a batch of states, which may take several calls.
class Expansion {
public:
    Expansion(const Model& model, const bt_shared& shared, std::span<const void* const> states,
              std::span<const Gain> gains);

    // Returns early at `max_nodes`, or when told to stop.
    bt_tally run(const bt_observer& observer, std::uint64_t max_nodes);
    bool finished() const { return batch_.parent == batch_.count; }

    // Where a member failed.
    std::size_t parent() const { return batch_.parent; }
    std::optional<std::uint64_t> position() const {
        return batch_.position == UINT64_MAX ? std::nullopt : std::optional(batch_.position);
    }

private:
    const Model& model_;
    bt_batch batch_;
};

std::string expand_name(const Model& model);

}  // namespace bt::host
