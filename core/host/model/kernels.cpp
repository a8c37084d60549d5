#include "host/model/kernels.hpp"

#include <algorithm>

#include "host/model/plain_kernels.hpp"

namespace bt::host {
namespace {

std::optional<Work> work_from(void (*member)(void*, bt_work_sink, void*), void* dive) {
    std::optional<Work> result;
    const bt_work_sink sink = [](void* context, const bt_work* work) {
        called_back([&] {
            *static_cast<std::optional<Work>*>(context) =
                Work{{work->path, work->path + work->depth},
                     work->from,
                     work->to,
                     work->ceiling,
                     {work->levels, work->levels + work->level_count}};
        });
    };
    call_plugin(member, dive, sink, &result);
    return result;
}

// A pass goes by the bound under any goal.
bt_dive_setup setup_for(const Model& model, const bt_shared* shared, const bt_observer* observer,
                        bool lanes, const bt_pass* pass) {
    const Goal goal = pass != nullptr && model.has_objective() ? Goal::best : model.search_goal();
    return {sizeof(bt_dive_setup),
            static_cast<std::uint32_t>(goal),
            lanes,
            shared,
            observer,
            static_cast<std::uint32_t>(model.cpu()),
            pass};
}

std::optional<bt_dive_kernel> own_dive(const Model& model, const bt_dive_setup& setup) {
    const bt_dive_kernel* own =
        model.kernels().dive == nullptr ? nullptr : call_plugin(model.kernels().dive, &setup);
    if (own == nullptr || (setup.pass != nullptr && !widened(*own).deepens)) return std::nullopt;
    return widened(*own);
}

}  // namespace

Gain Work::highest_ceiling() const {
    Gain highest = from < to ? ceiling : no_gain;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        if (path[base_depth() + level] + 1 < levels[level].to)
            highest = std::max(highest, levels[level].ceiling);
    }
    return highest;
}

Dive::Dive(const Model& model, const bt_shared& shared, const bt_observer* observer, bool lanes,
           const bt_pass* pass)
    : whereabouts_(
          [this, &model, &shared] { return Whereabouts{&model, path(), gains::best_of(shared)}; }) {
    const bt_dive_setup setup = setup_for(model, &shared, observer, lanes, pass);
    const std::optional<bt_dive_kernel> own = own_dive(model, setup);
    kernel_ = own ? *own : plain_dive(model, setup);
    name_ = setup.lanes && kernel_.has_lanes
                ? "lanes/" + std::string(name_of(model.cpu()))
                : "dive/" + std::string(own ? model.cpu_name() : "plain");
    dive_ = call_plugin(kernel_.create, own ? model.self() : &model, &setup);
}

Dive::~Dive() { release(kernel_.destroy, dive_); }

void Dive::begin(const Work& work) {
    const bt_work abi = work.abi();
    const WhereaboutsScope scope(&whereabouts_);
    try {
        call_plugin(kernel_.begin, dive_, &abi);
    } catch (const PluginFailure& failure) {
        throw failure.at(work.path);
    }
}

DiveEvent Dive::run(const bt_budget& budget, bt_tally& tally) {
    const WhereaboutsScope scope(&whereabouts_);
    try {
        return static_cast<DiveEvent>(call_plugin(kernel_.run, dive_, &budget, &tally));
    } catch (const PluginFailure& failure) {
        throw failure.at(path());
    }
}

Path Dive::path() { return work_from(kernel_.path, dive_).value().path; }

std::optional<Work> Dive::split() { return work_from(kernel_.split, dive_); }

Work Dive::untried() { return work_from(kernel_.untried, dive_).value(); }

bool has_lanes(const bt_model_type& type, Cpu cpu) {
    const bt_kernels* kernels = type.kernels == nullptr
                                    ? nullptr
                                    : call_plugin(type.kernels, static_cast<std::uint32_t>(cpu));
    if (kernels == nullptr || kernels->dive == nullptr) return false;
    // A debug build has a dive for only one of these goals.
    for (const std::uint32_t goal : {BT_GOAL_COUNT, BT_GOAL_BEST}) {
        const bt_dive_setup setup{sizeof setup, goal, true, nullptr, nullptr, 0, nullptr};
        if (const bt_dive_kernel* dive = call_plugin(kernels->dive, &setup)) return dive->has_lanes;
    }
    return false;
}

bool caches_keys(const Model& model) {
    const auto pass = sized<bt_pass>();
    const auto own = own_dive(model, setup_for(model, nullptr, nullptr, false, &pass));
    return own && own->caches_keys;
}

Expansion::Expansion(const Model& model, const bt_shared& shared,
                     std::span<const void* const> states, std::span<const Gain> gains)
    : model_(model),
      batch_{sizeof batch_,
             static_cast<std::uint32_t>(model.search_goal()),
             &shared,
             states.data(),
             gains.data(),
             states.size(),
             0,
             0,
             0} {}

bt_tally Expansion::run(const bt_observer& observer, std::uint64_t max_nodes) {
    auto tally = sized<bt_tally>();
    batch_.max_nodes = max_nodes;
    if (const auto own = model_.kernels().expand) {
        call_plugin(own, model_.self(), &batch_, &observer, &tally);
    } else {
        call_plugin(plain_expand, &model_, &batch_, &observer, &tally);
    }
    return tally;
}

std::string expand_name(const Model& model) {
    return "expand/" + std::string(model.kernels().expand != nullptr ? model.cpu_name() : "plain");
}

}  // namespace bt::host
