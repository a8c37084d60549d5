// The plain tree as the members of the ABI.
#include <algorithm>
#include <array>
#include <bt/constraints/plugin.hpp>
#include <cstring>
#include <memory>

#include "constraints/checking/model_check.hpp"
#include "constraints/hosting/hosted_model.hpp"
#include "constraints/model/wording.hpp"
#include "constraints/search/learning/conflict_set.hpp"

namespace bt::cp {
namespace {

using hosting::guarded;
using Self = const void*;

const ChoiceTree& tree_of(Self self) { return HostedModel::of(self).tree(); }
const Solution& state_at(const void* state) { return *static_cast<const Solution*>(state); }

// The host does not align choices.
Model::Choice choice_at(const void* bytes) {
    Model::Choice choice{};
    std::memcpy(&choice, bytes, sizeof choice);
    return choice;
}

std::string why_no_solution(const HostedModel& hosted) {
    const Description& description = hosted.author.description();
    if (wants_conflict(description)) return hosted.conflict.text(description);
    const std::optional<Source> failure = hosted.tree().model().plain().failure;
    if (!failure || *failure == no_source) return {};
    return statement_name(description, *failure) +
           " fails before any search, alone or with other rules";
}

std::uint32_t give_conflict(const HostedModel& hosted, bt_conflict_sink sink, void* context) {
    const Description& description = hosted.author.description();
    if (!wants_conflict(description)) return BT_CONFLICT_NONE;
    for (const auto& [kind, number, name] : hosted.conflict.named_rules(description))
        sink(context, static_cast<std::uint32_t>(kind), number, {name.data(), name.size()});
    return hosted.conflict.is_minimal() ? BT_CONFLICT_MINIMAL : BT_CONFLICT_MAY_SHRINK;
}

void add_members(bt_model_type& type) {
    type.root = [](Self self, void* state) {
        guarded([&] { new (state) Solution(tree_of(self).root()); });
    };
    type.copy = [](Self, void* to, const void* state) {
        guarded([&] { new (to) Solution(state_at(state)); });
    };
    type.destroy = [](Self, void* state) { std::destroy_at(static_cast<Solution*>(state)); };
    type.heap_bytes = [](Self, const void* state) {
        return ChoiceTree::cells(state_at(state)).size_bytes();
    };
    type.choices = [](Self self, const void* state, void* out, std::size_t capacity) {
        return guarded([&] {
            const std::vector<Model::Choice> choices = tree_of(self).choices(state_at(state));
            if (const std::size_t count = std::min(capacity, choices.size()))
                std::memcpy(out, choices.data(), count * sizeof(Model::Choice));
            return choices.size();
        });
    };
    type.promising = [](Self, const void*, const void*) { return true; };
    type.apply = [](Self self, void* state, const void* choice) {
        guarded([&] { tree_of(self).apply(*static_cast<Solution*>(state), choice_at(choice)); });
    };
    type.complete = [](Self, const void* state) {
        return ChoiceTree::is_complete(state_at(state));
    };
    type.choice_id = [](Self, const void*, const void* bytes) {
        const auto [variable, least, most] = choice_at(bytes);
        const auto mixed = [](std::uint64_t hash, Value value) {
            return Random(hash ^ static_cast<std::uint64_t>(value)).next();
        };
        // Short enough for a reader of JSON that has only doubles.
        return mixed(mixed(Random(variable).next(), least), most) >> 16;
    };
}

void add_printing(bt_model_type& type) {
    type.print_choice = [](Self self, const void*, const void* choice, const bt_text* out) {
        guarded([&] { write_to(out, tree_of(self).print_choice(choice_at(choice))); });
    };
    type.print_solution = [](Self self, const bt_solution* solution, const bt_text* out) {
        guarded([&] {
            write_to(out, HostedModel::of(self).author.print_solution(state_at(solution->state)));
        });
    };
    type.solution_data = [](Self self, const bt_solution* solution, const bt_data* out) {
        Data data(*out);
        guarded(
            [&] { HostedModel::of(self).author.solution_data(state_at(solution->state), data); });
    };
    type.draw = [](Self self, const bt_solution* so_far, const bt_picture* out) {
        Picture picture(*out);
        guarded([&] { HostedModel::of(self).author.draw(state_at(so_far->state), picture); });
    };
    type.why_infeasible = [](Self self, const bt_text* out) {
        guarded([&] { write_to(out, why_no_solution(HostedModel::of(self))); });
    };
}

// The best that the objective can still be. In a complete state, that is its value.
std::int64_t objective_bound(Self self, const void* state) {
    const Description& description = HostedModel::of(self).description();
    const Solution& solution = state_at(state);
    const Value most = ChoiceTree::has_failed(solution)
                           ? -4 * largest_value
                           : solution.max({description.gain->var, description.gain->offset});
    return description.minimizes ? -most : most;
}

void add_own_parts(bt_model_type& type) {
    type.kernels = dive_kernels;
    type.assignments = &assignment_members;
    type.branching = &dive_branching;
    type.searches = search_kernels().data();
    type.search_count = search_kernels().size();
    type.use_memory = [](Self self, const bt_memory* memory) {
        HostedModel::of(self).memory.use(memory);
    };
    type.explain = [](Self self) {
        const HostedModel& hosted = HostedModel::of(self);
        const Description& description = hosted.author.description();
        if (wants_conflict(description))
            guarded([&] { hosted.conflict.shrink(description, hosted.memory); });
    };
    type.conflict = [](Self self, bt_conflict_sink sink, void* context) {
        return guarded([&] { return give_conflict(HostedModel::of(self), sink, context); });
    };
    type.priorities = &priority_members;
    type.hinted_solution = [](Self self, std::uint64_t work, bt_words_sink sink, void* context) {
        guarded([&] {
            const HostedModel& hosted = HostedModel::of(self);
            if (hosted.description().hints.empty()) return;
            write_to(sink, context,
                     hosted.completions().borrow(hosted.tree().model())->complete_hints(work));
        });
    };
    type.caveat = [](Self self, std::int64_t level, const bt_text* out) {
        guarded([&] { write_to(out, tree_of(self).model().limits().caveat(level)); });
    };
    type.check = [](Self self, std::uint64_t seed, std::uint64_t work, const bt_text* out) {
        return guarded([&] {
            const CheckResult result = check_model(tree_of(self).model(), seed, work);
            write_to(out, result.fault);
            return result.cases;
        });
    };
}

// By sense.
using ModelTypes = std::array<bt_model_type, 3>;

ModelTypes model_types(std::uint32_t version) {
    ModelTypes types{};
    for (std::uint32_t sense = 0; sense < types.size(); ++sense) {
        bt_model_type& type = types[sense];
        type.size = sizeof type;
        type.name = std::array{"satisfy", "maximize", "minimize"}[sense];
        type.version = std::max(version, 1U);
        type.version_is_declared = version != 0;
        type.sense = sense;
        type.state_size = sizeof(Solution);
        type.state_alignment = alignof(Solution);
        type.choice_size = sizeof(Model::Choice);
        type.choices_are_plain = true;
        add_members(type);
        add_printing(type);
        if (sense != BT_SENSE_NONE) type.objective = type.bound = objective_bound;
        add_own_parts(type);
    }
    return types;
}

void fill_model(const Model& model, bool lists_solutions, bt_model& out) {
    const Description& description = model.description();
    out.type = !description.gain       ? BT_SENSE_NONE
               : description.minimizes ? BT_SENSE_MINIMIZE
                                       : BT_SENSE_MAXIMIZE;
    if (description.gain) out.decimal_places = description.objectives.front().decimal_places;
    out.bare_output = description.prints_bare;
    const bool suits_dive =
        description.hints.empty() && description.restarts.growth == Restarts::Growth::none;
    out.order = !description.follows_branching ? BT_ORDER_FREE
                : suits_dive                   ? BT_ORDER_FIXED
                                               : BT_ORDER_FIXED_BEYOND_DIVE;
    out.self = new HostedModel(model, lists_solutions);
}

void destroy_hosted(const bt_model* model) { delete &HostedModel::of(model->self); }

}  // namespace

void linkage::make_model(const Model& model, std::uint32_t goal, bt_model& out) {
    guarded([&] { fill_model(model, goal == BT_GOAL_ALL || goal == BT_GOAL_COUNT, out); });
}

void linkage::add_models(bt_plugin& plugin, std::uint32_t version) {
    static const ModelTypes types = model_types(version);
    static const std::array addresses{types.data(), &types[1], &types[2]};
    plugin.models = addresses.data();
    plugin.model_count = addresses.size();
    plugin.destroy_model = destroy_hosted;
}

Model::bt_Hosted::bt_Hosted(const Model& model, bool lists_solutions) {
    abi_.size = sizeof abi_;
    fill_model(model, lists_solutions, abi_);
}

Model::bt_Hosted::~bt_Hosted() { destroy_hosted(&abi_); }

const bt_model_type& Model::bt_Hosted::type() const {
    static const ModelTypes types = model_types(0);
    return types[abi_.type];
}

}  // namespace bt::cp
