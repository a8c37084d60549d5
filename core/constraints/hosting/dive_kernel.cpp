// The dive over decisions as a kernel of the ABI.
#include <bt/instances.hpp>

#include "constraints/hosting/hosted_model.hpp"

namespace bt::cp {
namespace {

DecisionDive& dive_at(void* dive) { return *static_cast<DecisionDive*>(dive); }

constexpr bt_dive_kernel decision_dive{
    .size = sizeof(bt_dive_kernel),
    .has_lanes = false,
    .create = [](const void* model, const bt_dive_setup* setup) -> void* {
        const HostedModel& hosted = HostedModel::of(model);
        return hosting::guarded(
            [&] { return new DecisionDive(hosted.tree(), hosted.workspaces(), *setup); });
    },
    .destroy = [](void* dive) { delete &dive_at(dive); },
    .begin = [](void* dive,
                const bt_work* work) { hosting::guarded([&] { dive_at(dive).begin(*work); }); },
    .run =
        [](void* dive, const bt_budget* budget, bt_tally* tally) {
            return hosting::guarded([&] { return dive_at(dive).run(*budget, *tally); });
        },
    .path = [](void* dive, bt_work_sink sink, void* context) { dive_at(dive).path(sink, context); },
    .split = [](void* dive, bt_work_sink sink,
                void* context) { hosting::guarded([&] { dive_at(dive).split(sink, context); }); },
    .untried =
        [](void* dive, bt_work_sink sink, void* context) {
            hosting::guarded([&] { dive_at(dive).untried(sink, context); });
        },
    .deepens = false,
    .caches_keys = false,
};

}  // namespace

constinit const bt_branching dive_branching{
    .size = sizeof(bt_branching),
    .numbering =
        [](const void* model) {
            return hosting::guarded([&] { return HostedModel::of(model).numbering(); });
        },
    .share_of_tree =
        [](const void* model, const bt_work* work) {
            return hosting::guarded([&] {
                const HostedModel& hosted = HostedModel::of(model);
                const auto workspace = hosted.workspaces().borrow(hosted.tree());
                return share_of_tree(read_work(*work, hosted.tree(), workspace->finder),
                                     workspace->finder);
            });
        },
};

const bt_kernels* dive_kernels(std::uint32_t /*cpu*/) {
    static constexpr bt_kernels kernels{sizeof kernels,
                                        [](const bt_dive_setup* setup) {
                                            return setup->observer == nullptr ? &decision_dive
                                                                              : nullptr;
                                        },
                                        nullptr, nullptr, false};
    return &kernels;
}

}  // namespace bt::cp
