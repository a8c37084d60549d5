// Solutions as assignments, for the ABI.
#include <bt/instances.hpp>

#include "constraints/hosting/hosted_model.hpp"

namespace bt::cp {
namespace {

Completion::Outcome complete_by_name(const HostedModel& hosted, const VariablesByName& by_name,
                                     Gain gain, std::uint64_t work) {
    const Description& description = hosted.description();
    std::vector<VariableValue> values;
    for (const Output& output : description.outputs) {
        if (output.variables.empty()) continue;
        const auto given = by_name.find(output.name);
        if (given == by_name.end() || given->second->count != output.variables.size())
            return {{}, "it does not give a value to each variable of '" + output.name + "'"};
        for (const Value* value = given->second->values; const Int x : output.variables)
            values.push_back({view_of(x), clamped(*value++)});
    }
    if (description.gain && gain != no_gain) values.push_back({*description.gain, clamped(gain)});
    return hosted.completions().borrow(hosted.tree().model())->complete(values, work);
}

// The fault, if the assignment is no solution.
std::string construct_solution(const ChoiceTree& tree, std::span<const std::uint64_t> words,
                               void* state) {
    const std::optional<Assignment> assignment = tree.model().layout().read(words);
    std::string fault = assignment ? fault_in(*assignment, tree.model().description())
                                   : "it is of a model with other variables";
    if (fault.empty()) new (state) Solution(tree.state_of(*assignment));
    return fault;
}

void give_values(const void* model, const Solution& solution, bt_variable_sink sink,
                 void* context) {
    std::vector<Value> values;
    for (const Output& output : HostedModel::of(model).author.description().outputs) {
        values.clear();
        for (const Int x : output.variables) values.push_back(solution[x]);
        const bt_variable variable{sizeof variable,   output.name.c_str(),   values.data(),
                                   values.size(),     output.lengths.data(), output.lengths.size(),
                                   output.as_booleans};
        sink(context, &variable);
    }
}

}  // namespace

constinit const bt_assignments assignment_members{
    .size = sizeof(bt_assignments),
    .values =
        [](const void* model, const bt_solution* solution, bt_variable_sink sink, void* context) {
            hosting::guarded([&] {
                give_values(model, *static_cast<const Solution*>(solution->state), sink, context);
            });
        },
    .of_state =
        [](const void* model, const void* state, bt_words_sink sink, void* context) {
            hosting::guarded([&] {
                const auto cells = ChoiceTree::cells(*static_cast<const Solution*>(state));
                write_to(sink, context, HostedModel::of(model).tree().model().words_of(cells));
            });
        },
    .state_of =
        [](const void* model, const std::uint64_t* words, std::size_t count, void* state,
           const bt_text* out) {
            return hosting::guarded([&] {
                const std::string fault =
                    construct_solution(HostedModel::of(model).tree(), {words, count}, state);
                write_to(out, fault);
                return fault.empty();
            });
        },
    .complete =
        [](const void* model, const bt_variable* variables, std::size_t count, std::int64_t gain,
           std::uint64_t work, bt_words_sink sink, void* context, const bt_text* fault) {
            hosting::guarded([&] {
                const Completion::Outcome outcome = complete_by_name(
                    HostedModel::of(model), index_by_name({variables, count}), gain, work);
                write_to(sink, context, outcome.solution);
                write_to(fault, outcome.fault);
            });
        },
    .path_to =
        [](const void* model, const std::uint64_t* words, std::size_t count, bt_words_sink sink,
           void* context) {
            hosting::guarded([&] {
                const ChoiceTree& tree = HostedModel::of(model).tree();
                write_to(sink, context,
                         PathFinder(tree).path_to(tree.model().assignment_in({words, count})));
            });
        },
};

}  // namespace bt::cp
