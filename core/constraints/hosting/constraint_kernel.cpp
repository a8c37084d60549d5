// The learning face, and what else the host asks of a model made of constraints.
#include <algorithm>
#include <bt/instances.hpp>
#include <map>
#include <string_view>

#include "constraints/checking/model_check.hpp"
#include "constraints/hosting/hosted_model.hpp"
#include "constraints/learning/learner.hpp"

namespace bt::cp {
namespace {

struct HostedLearner {
    const Description& description;
    std::unique_ptr<Learner> learner;

    static Learner& at(void* self) { return *static_cast<HostedLearner*>(self)->learner; }
};

const Description& description_of(const void* model) {
    return HostedModel::of(model).author.description();
}

void write_bytes(const std::string& bytes, const bt_text* out) {
    out->append(out->context, bytes.data(), bytes.size());
}

void write_to(bt_words_sink sink, void* context, std::span<const std::uint64_t> words) {
    sink(context, words.data(), words.size());
}

using VariablesByName = std::map<std::string_view, const bt_variable*>;

VariablesByName index_by_name(std::span<const bt_variable> variables) {
    VariablesByName by_name;
    for (const bt_variable& variable : variables) by_name[variable.name] = &variable;
    return by_name;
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

std::size_t give_hints(void* self, const bt_variable* variables, std::size_t count) {
    const VariablesByName by_name = index_by_name({variables, count});
    std::vector<VariableValue> hints;
    for (const Output& output : static_cast<HostedLearner*>(self)->description.outputs) {
        if (const auto given = by_name.find(output.name); given != by_name.end())
            add_hints(output, *given->second, hints);
    }
    HostedLearner::at(self).hint(hints);
    return hints.size();
}

Completion::Outcome complete_by_name(const HostedModel& hosted, const VariablesByName& by_name,
                                     Gain gain, std::uint64_t work) {
    const Description& description = hosted.author.description();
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
    return hosted.completions.borrow(hosted.face())->complete(values, work);
}

// The fault, if the assignment is no solution.
std::string construct_solution(const PlainFace& face, std::span<const std::uint64_t> words,
                               void* state) {
    const std::optional<Assignment> assignment = face.layout().read(words);
    std::string fault = assignment ? fault_in(*assignment, face.model().description())
                                   : "it is of a model with other variables";
    if (fault.empty()) new (state) Solution(face.state_of(*assignment));
    return fault;
}

void give_values(const void* model, const Solution& solution, bt_variable_sink sink,
                 void* context) {
    std::vector<Value> values;
    for (const Output& output : description_of(model).outputs) {
        values.clear();
        for (const Int x : output.variables) values.push_back(solution[x]);
        const bt_variable variable{sizeof variable,   output.name.c_str(),   values.data(),
                                   values.size(),     output.lengths.data(), output.lengths.size(),
                                   output.as_booleans};
        sink(context, &variable);
    }
}

}  // namespace

constinit const bt_constraints constraint_kernel{
    .size = sizeof(bt_constraints),
    .create = [](const void* model, const bt_learner_setup* setup) -> void* {
        return hosting::guarded([&] {
            return new HostedLearner{description_of(model),
                                     make_learner(HostedModel::of(model).face(), *setup)};
        });
    },
    .destroy = [](void* self) { delete static_cast<HostedLearner*>(self); },
    .run =
        [](void* self, bt_learning* learning, bt_tally* tally) {
            return hosting::guarded([&] { return HostedLearner::at(self).run(*learning, *tally); });
        },
    .solution = [](void* self, bt_words_sink sink,
                   void* context) { write_to(sink, context, HostedLearner::at(self).solution()); },
    .guide =
        [](void* self, const std::uint64_t* words, std::size_t count) {
            hosting::guarded([&] { HostedLearner::at(self).guide({words, count}); });
        },
    .hint =
        [](void* self, const bt_variable* variables, std::size_t count) {
            return hosting::guarded([&] { return give_hints(self, variables, count); });
        },
    .share =
        [](void* self, bool all, const bt_text* out) {
            hosting::guarded([&] { write_bytes(HostedLearner::at(self).share(all), out); });
        },
    .hear =
        [](void* self, bt_bytes bytes) {
            hosting::guarded([&] {
                HostedLearner::at(self).hear({static_cast<const char*>(bytes.data), bytes.size});
            });
        },
    .use_memory = [](const void* model,
                     const bt_memory* memory) { HostedModel::of(model).memory.use(memory); },
    .explain =
        [](const void* model) {
            hosting::guarded([&] {
                const HostedModel& hosted = HostedModel::of(model);
                if (description_of(model).explains_infeasibility)
                    hosted.conflict.shrink(description_of(model), hosted.memory);
            });
        },
    .values =
        [](const void* model, const bt_solution* solution, bt_variable_sink sink, void* context) {
            hosting::guarded([&] {
                give_values(model, *static_cast<const Solution*>(solution->state), sink, context);
            });
        },
    .assignment =
        [](const void* model, const void* state, bt_words_sink sink, void* context) {
            hosting::guarded([&] {
                const auto cells = PlainFace::cells(*static_cast<const Solution*>(state));
                write_to(sink, context, HostedModel::of(model).face().words_of(cells));
            });
        },
    .state_of =
        [](const void* model, const std::uint64_t* words, std::size_t count, void* state,
           const bt_text* out) {
            return hosting::guarded([&] {
                const std::string fault =
                    construct_solution(HostedModel::of(model).face(), {words, count}, state);
                write_bytes(fault, out);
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
                write_bytes(outcome.fault, fault);
            });
        },
    .path_to =
        [](const void* model, const std::uint64_t* words, std::size_t count, bt_words_sink sink,
           void* context) {
            hosting::guarded([&] {
                const PlainFace& face = HostedModel::of(model).face();
                write_to(sink, context,
                         PathFinder(face).path_to(face.assignment_in({words, count})));
            });
        },
    .numbering =
        [](const void* model) {
            return hosting::guarded([&] { return HostedModel::of(model).numbering(); });
        },
    .follows_branching = [](const void* model) { return description_of(model).follows_branching; },
    .may_dive =
        [](const void* model) {
            const Description& description = description_of(model);
            return !description.follows_branching ||
                   (description.hints.empty() &&
                    description.restarts.growth == Restarts::Growth::none);
        },
    .share_of_tree =
        [](const void* model, const bt_work* work) {
            return hosting::guarded([&] {
                const HostedModel& hosted = HostedModel::of(model);
                const auto workspace = hosted.workspaces.borrow(hosted.face());
                return share_of_tree(read_work(*work, hosted.face(), workspace->finder),
                                     workspace->finder);
            });
        },
    .caveat =
        [](const void* model, std::int64_t level, const bt_text* out) {
            hosting::guarded([&] {
                write_bytes(HostedModel::of(model).face().model().limits().caveat(level), out);
            });
        },
    .check =
        [](const void* model, std::uint64_t seed, std::uint64_t work, const bt_text* out) {
            return hosting::guarded([&] {
                const CheckResult result = check_model(HostedModel::of(model).face(), seed, work);
                write_bytes(result.fault, out);
                return result.cases;
            });
        },
};

}  // namespace bt::cp
