#include "python/native/search/result_objects.hpp"

#include <array>

#include "host/model/kernels.hpp"

namespace bt::python {
namespace {

// Builds `solution.data` of dicts and lists.
class DataObjects {
public:
    static py::object of(const host::Replay& solution) {
        DataObjects data;
        solution.write_data({
            .size = sizeof(bt_data),
            .context = &data,
            .open =
                [](void* context, const char* name, bool is_array) {
                    add(context, name, [&] {
                        py::object inner = owned(is_array ? PyList_New(0) : PyDict_New());
                        static_cast<DataObjects*>(context)->open_.push_back(inner);
                        return inner;
                    });
                },
            .close =
                [](void* context) {
                    auto& open = static_cast<DataObjects*>(context)->open_;
                    if (open.size() > 1) open.pop_back();
                },
            .number =
                [](void* context, const char* name, std::int64_t digits, std::uint32_t places) {
                    add(context, name, [&] {
                        return number_object({digits, static_cast<int>(std::min(places, 1000U))});
                    });
                },
            .boolean = [](void* context, const char* name,
                          bool truth) { add(context, name, [&] { return py::bool_(truth); }); },
            .text =
                [](void* context, const char* name, const char* text, std::size_t length) {
                    add(context, name, [&] { return text_object({text, length}); });
                },
        });
        return data.open_.front();
    }

private:
    template <class Make>
    static void add(void* context, const char* name, const Make& make) {
        host::called_back([&] {
            const py::object parent = static_cast<DataObjects*>(context)->open_.back();
            const py::object value = make();
            if (PyList_CheckExact(parent.ptr())) {
                py::reinterpret_borrow<py::list>(parent).append(value);
            } else {
                parent[text_object(name == nullptr ? "" : name)] = value;
            }
        });
    }

    std::vector<py::object> open_{py::dict()};
};

// Packed as btsolve/_pictures.py reads it, since most pictures are never looked at.
py::bytes packed_picture(const host::Replay& solution) {
    const auto add = [](void* context, const bt_shape* given) {
        host::called_back([&] {
            const bt_shape shape = host::widened(*given);
            const std::array<double, 8> numbers{static_cast<double>(shape.kind),
                                                static_cast<double>(shape.tone),
                                                shape.x,
                                                shape.y,
                                                shape.dx,
                                                shape.dy,
                                                shape.extent,
                                                static_cast<double>(shape.text.size)};
            static_cast<std::string*>(context)
                ->append(reinterpret_cast<const char*>(numbers.data()), sizeof numbers)
                .append(host::view_of(shape.text));
        });
    };
    std::string bytes;
    solution.draw({sizeof(bt_picture), &bytes, add});
    return bytes;
}

py::bytes packed_values(const ConstraintModel& model, const bt_solution& solution) {
    const auto& values = *static_cast<const cp::Solution*>(solution.state);
    std::vector<Value> packed;
    packed.reserve(model.variables.size());
    for (const std::optional<cp::Int> variable : model.variables)
        packed.push_back(variable ? values[*variable] : Atoms::undeclared);
    model.atoms->add_forks_to(packed);
    return {reinterpret_cast<const char*>(packed.data()), packed.size() * sizeof(Value)};
}

py::object optional_number(const std::optional<std::int64_t>& digits, int places) {
    return digits ? number_object({*digits, places}) : py::none();
}

py::object optional_number(const std::optional<Decimal>& number) {
    return number ? number_object(*number) : py::none();
}

template <class Numbers>
py::list numbers_of(const Numbers& numbers) {
    py::list list;
    for (const std::optional<Decimal> number : numbers) list.append(optional_number(number));
    return list;
}

py::dict statistics_object(const Outcome& outcome, bool has_solution) {
    const Statistics& stats = outcome.stats;
    py::dict fields;
    for (const auto& [name, number] : {std::pair{"nodes", stats.nodes},
                                       {"refused", stats.refused},
                                       {"cut", stats.cut},
                                       {"dominated", stats.dominated},
                                       {"memo_hits", stats.memo_hits},
                                       {"memo_size", stats.memo_size},
                                       {"expansions", stats.expansions},
                                       {"max_depth", stats.depth},
                                       {"conflicts", stats.conflicts},
                                       {"restarts", stats.restarts},
                                       {"clauses", stats.clauses},
                                       {"propagations", stats.propagations}})
        fields[name] = py::int_(number);
    fields["solutions"] = count_object(stats.solutions);
    fields["seconds"] = py::float_(outcome.time.count());
    fields["seconds_to_best"] =
        has_solution ? py::object(py::float_(outcome.time_to_best.count())) : py::none();
    fields["kernel"] = text_object(outcome.kernel);
    return fields;
}

py::object tuple_of(std::initializer_list<py::handle> items) {
    py::object tuple = owned(PyTuple_New(std::ssize(items)));
    for (Py_ssize_t index = 0; const py::handle item : items)
        PyTuple_SET_ITEM(tuple.ptr(), index++, item.inc_ref().ptr());
    return tuple;
}

py::list texts_of(const std::vector<std::string>& texts) {
    py::list list;
    for (const std::string& text : texts) list.append(text_object(text));
    return list;
}

py::object conflict_tuple(const std::optional<Conflict>& conflict) {
    if (!conflict) return py::none();
    return tuple_of({list_of(conflict->assumptions), texts_of(conflict->labels),
                     texts_of(conflict->unlabelled), py::bool_(conflict->is_minimal)});
}

}  // namespace

py::tuple solution_tuple(const Problem& problem, const host::Model& model,
                         const solver::ReplayedSolution& found) {
    const host::Replay& solution = found.replay;
    const StartingPoint point = solver::starting_point_of(solution);
    const std::optional<Decimal> objective = solution.objective();
    const bt_solution abi = solution.abi();
    py::object text = py::none();
    py::object state = py::none();
    py::object choices = py::list();
    py::object members = py::none();
    if (problem.has_members()) {
        const auto& member_model = *static_cast<const MemberModel*>(model.self());
        state = MemberModel::state_of(abi);
        choices = member_model.choices_of(abi);
        members = member_model.members();
    }
    if (!problem.has_members() || model.type().print_choice != nullptr)
        text = text_object(solution.text());
    const auto positions = [&](const std::vector<std::uint64_t>& numbers) {
        return solution.is_assignment() ? py::none() : py::object(list_of(numbers));
    };
    py::list named_values;
    for (const NamedValues& named : point.values)
        named_values.append(
            tuple_of({text_object(named.name), list_of(named.values), list_of(named.lengths)}));
    return tuple_of({objective ? number_object(*objective) : py::none(), DataObjects::of(solution),
                     text, state, choices, positions(point.path), positions(point.choice_ids),
                     packed_picture(solution),
                     problem.constraints() != nullptr ? packed_values(*problem.constraints(), abi)
                                                      : py::bytes(),
                     named_values, members, numbers_of(found.objectives),
                     optional_number(found.bound, objective ? objective->places : 0),
                     py::float_(found.seconds)});
}

py::tuple improvement_tuple(const Improvement& improvement) {
    return tuple_of({py::int_(improvement.priority), py::int_(improvement.objective_count),
                     optional_number(improvement.objective), optional_number(improvement.bound),
                     py::float_(improvement.seconds)});
}

py::tuple result_tuple(const Outcome& outcome, const py::list& solutions) {
    return tuple_of(
        {solutions, statistics_object(outcome, !solutions.empty()),
         text_object(name_of(outcome.status)),
         optional_number(outcome.objective, outcome.decimal_places),
         optional_number(outcome.bound, outcome.decimal_places),
         outcome.gap ? py::object(py::float_(*outcome.gap)) : py::none(),
         enumerates(outcome.goal) ? count_object(outcome.count) : py::none(),
         is_limit(outcome.stopped_by) ? text_object(name_of(outcome.stopped_by)) : py::none(),
         text_object(name_of(outcome.goal)), text_object(outcome.model),
         text_object(outcome.reason), texts_of(outcome.warnings), numbers_of(outcome.objectives),
         numbers_of(outcome.bounds), conflict_tuple(outcome.conflict)});
}

py::tuple report_tuple(const check::ModelReport& report) {
    const check::Coverage& seen = report.coverage;
    py::dict tests;
    for (const check::Promise& promise : report.promises()) {
        if (promise.is_made) tests[promise.name] = py::int_(promise.tests);
    }
    return tuple_of({texts_of(report.faults), text_object(report.type->name),
                     text_object(name_of(report.goal)), py::bool_(seen.whole_tree),
                     py::int_(seen.solutions), tests});
}

}  // namespace bt::python
