// Several objectives, for the ABI. Every stage has the same variables, so a solution of one stage
// is an assignment of the next.
#include <bt/instances.hpp>

#include "constraints/hosting/hosted_model.hpp"

namespace bt::cp {
namespace {

const std::vector<Objective>& objectives_of(const void* model) {
    return HostedModel::of(model).author.description().objectives;
}

Description description_of_stage(Description description, std::size_t stage,
                                 const Assignment& solution) {
    description.gain = description.objectives.at(stage).gain();
    for (const Objective& earlier : std::span(description.objectives).first(stage)) {
        const std::size_t index = earlier.value.id >> 1;
        description.domains[index] = {solution[index], solution[index]};
    }
    // The solution is a better guide than the hints, and what is known need not be one any more.
    description.hints.clear();
    description.known_solutions.clear();
    return description;
}

}  // namespace

void HostedModel::enter_stage(std::size_t stage, std::span<const std::uint64_t> solution) const {
    auto next = std::make_unique<Compiled>();
    next->stage =
        description_of_stage(author.description(), stage, tree().model().assignment_in(solution));
    ready_ = &next->tree.emplace(*next->stage, lists_solutions_, memory);
    compiled_ = std::move(next);
}

constinit const bt_priorities priority_members{
    .size = sizeof(bt_priorities),
    .count = [](const void* model) { return objectives_of(model).size(); },
    .objective =
        [](const void* model, std::size_t index, const void* state, bt_objective* out) {
            hosting::guarded([&] {
                const auto& [value, minimizes, decimal_places] = objectives_of(model).at(index);
                const auto& solution = *static_cast<const Solution*>(state);
                out->value = minimizes ? solution.min(value) : solution.max(value);
                out->decimal_places = decimal_places;
                out->minimizes = minimizes;
            });
        },
    .enter_stage =
        [](const void* model, std::size_t stage, const std::uint64_t* words, std::size_t count) {
            hosting::guarded([&] { HostedModel::of(model).enter_stage(stage, {words, count}); });
        },
};

}  // namespace bt::cp
