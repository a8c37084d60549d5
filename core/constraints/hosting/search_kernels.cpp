// The searches that learn, as kernels of the ABI.
#include <bt/instances.hpp>
#include <concepts>
#include <memory>

#include "constraints/hosting/hosted_model.hpp"
#include "constraints/search/learning/complete_search.hpp"
#include "constraints/search/learning/core_search.hpp"
#include "constraints/search/learning/neighbourhood_search.hpp"
#include "constraints/search/learning/relaxed_search.hpp"
#include "constraints/search/local/construction.hpp"
#include "constraints/search/routes/route_search.hpp"
#include "constraints/search/schedules/schedule_search.hpp"
#include "constraints/search/violations/violation_search.hpp"

namespace bt::cp {
namespace {

// The `self` of a kernel.
struct HostedSearch {
    const CompiledModel& unreduced;
    bt_search_setup setup;
    std::unique_ptr<LearningSearch> search;
};

LearningSearch& search_at(void* self) { return *static_cast<HostedSearch*>(self)->search; }

// A local search reads the model's shape, which the reductions may hide.
template <class Search>
HostedSearch* new_search(const void* self, const bt_search_setup& setup) {
    const CompiledModel& model = HostedModel::of(self).tree().model();
    const CompiledModel& its = std::derived_from<Search, LocalSearch> ? model : model.reduced();
    return new HostedSearch{model, setup, std::make_unique<Search>(its, setup)};
}

// Arrays are matched index by index, so one may have grown or shrunk.
void add_hints(const Output& output, const bt_variable& given, std::vector<VariableValue>& hints) {
    if (given.dimensions != output.lengths.size()) return;
    for (std::size_t place = 0; place < output.variables.size(); ++place) {
        std::size_t rest = place;
        std::size_t stride = 1;
        std::size_t theirs = 0;
        bool is_given = true;
        for (std::size_t dimension = given.dimensions; dimension-- > 0;) {
            const std::size_t index = rest % output.lengths[dimension];
            is_given &= index < given.lengths[dimension];
            theirs += index * stride;
            stride *= given.lengths[dimension];
            rest /= output.lengths[dimension];
        }
        if (is_given && theirs < given.count)
            hints.push_back({view_of(output.variables[place]), clamped(given.values[theirs])});
    }
}

// Only the complete search takes hints, before it runs. They may be for variables that the
// reductions have taken out, so it does without those.
std::size_t give_hints(void* self, const bt_variable* variables, std::size_t count) {
    auto& [model, setup, search] = *static_cast<HostedSearch*>(self);
    if (&search->model() != &model && dynamic_cast<CompleteSearch*>(search.get()) != nullptr)
        search = std::make_unique<CompleteSearch>(model, setup);
    const VariablesByName by_name = index_by_name({variables, count});
    std::vector<VariableValue> hints;
    for (const Output& output : model.description().outputs) {
        if (const auto given = by_name.find(output.name); given != by_name.end())
            add_hints(output, *given->second, hints);
    }
    for (VariableValue& hint : hints) hint.variable = model.presolved().image_of(hint.variable);
    search->hint(hints);
    return hints.size();
}

template <class Search>
constexpr bt_search_kernel kernel_of(const char* name, bool is_complete) {
    return {
        .size = sizeof(bt_search_kernel),
        .name = name,
        .is_complete = is_complete,
        .create = [](const void* model, const bt_search_setup* setup) -> void* {
            return hosting::guarded([&] { return new_search<Search>(model, *setup); });
        },
        .destroy = [](void* self) { delete static_cast<HostedSearch*>(self); },
        .run =
            [](void* self, bt_slice* slice, bt_tally* tally) {
                return hosting::guarded([&] { return search_at(self).run(*slice, *tally); });
            },
        .solution = [](void* self, bt_words_sink sink,
                       void* context) { write_to(sink, context, search_at(self).solution()); },
        .guide =
            [](void* self, const std::uint64_t* words, std::size_t count) {
                hosting::guarded([&] { search_at(self).guide({words, count}); });
            },
        .hint =
            [](void* self, const bt_variable* variables, std::size_t count) {
                return hosting::guarded([&] { return give_hints(self, variables, count); });
            },
        .share =
            [](void* self, bool all, const bt_text* out) {
                hosting::guarded([&] { write_to(out, search_at(self).share(all)); });
            },
        .hear =
            [](void* self, bt_bytes bytes) {
                hosting::guarded([&] {
                    search_at(self).hear({static_cast<const char*>(bytes.data), bytes.size});
                });
            },
        .weight = nullptr,
    };
}

constexpr bt_search_kernel complete_kernel = kernel_of<CompleteSearch>("learning", true);

template <class Search>
constexpr bt_search_kernel optional_kernel_of(const char* name, bool is_complete = false) {
    bt_search_kernel kernel = kernel_of<Search>(name, is_complete);
    // The others can do without it, so one that has no room is null, and ends at once.
    kernel.create = [](const void* model, const bt_search_setup* setup) -> void* {
        return hosting::guarded([&]() -> HostedSearch* {
            try {
                return new_search<Search>(model, *setup);
            } catch (const std::bad_alloc&) {
                return nullptr;
            }
        });
    };
    kernel.run = [](void* self, bt_slice* slice, bt_tally* tally) {
        return self != nullptr ? complete_kernel.run(self, slice, tally)
                               : std::uint32_t{BT_DIVE_FINISHED};
    };
    kernel.guide = [](void* self, const std::uint64_t* words, std::size_t count) {
        if (self != nullptr) complete_kernel.guide(self, words, count);
    };
    kernel.share = [](void*, bool, const bt_text*) {};
    kernel.weight = [](const void* model) {
        return hosting::guarded(
            [&] { return Search::weight_for(HostedModel::of(model).tree().model()); });
    };
    return kernel;
}

constexpr bt_search_kernel route_kernel = optional_kernel_of<RouteSearch>("a search of routes");
constexpr bt_search_kernel violation_kernel =
    optional_kernel_of<ViolationSearch>("a search of violations");
constexpr bt_search_kernel construction_kernel = optional_kernel_of<Construction>("construction");
constexpr bt_search_kernel schedule_kernel =
    optional_kernel_of<ScheduleSearch>("a search of schedules");
constexpr bt_search_kernel core_kernel = optional_kernel_of<CoreSearch>("cores", true);
constexpr bt_search_kernel relaxed_kernel =
    optional_kernel_of<RelaxedSearch>("branch and cut", true);
constexpr bt_search_kernel neighbourhood_kernel =
    kernel_of<NeighbourhoodSearch>("a neighbourhood", false);

}  // namespace

std::span<const bt_search_kernel* const> search_kernels() {
    static constexpr std::array kernels{
        &complete_kernel, &neighbourhood_kernel, &construction_kernel, &schedule_kernel,
        &route_kernel,    &violation_kernel,     &core_kernel,         &relaxed_kernel};
    return kernels;
}

}  // namespace bt::cp
