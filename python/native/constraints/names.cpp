#include "python/native/constraints/names.hpp"

#include "constraints/model/description.hpp"

namespace bt::python {
namespace {

cp::Range domain_of(const cp::Model& model, cp::Int variable) {
    const auto shifted = [&](Value bound) {
        return std::abs(bound) == cp::unbounded ? bound : narrowed(Wide{bound} + variable.offset);
    };
    const auto [min, max] = model.description().domains[variable.id >> 1];
    if ((variable.id & 1) != 0) return {shifted(-max), shifted(-min)};
    return {shifted(min), shifted(max)};
}

// As in grid[2, 0].
std::string item_name(const cp::Output& output, std::size_t place) {
    std::string indices;
    for (auto length = output.lengths.rbegin(); length != output.lengths.rend(); ++length) {
        indices.insert(0, std::to_string(place % *length) + (indices.empty() ? "" : ", "));
        place /= *length;
    }
    return indices.empty() ? output.name : output.name + '[' + indices + ']';
}

// For each output from that one on: its name, its lengths and its variables.
py::list outputs_from(ConstraintModel& self, std::size_t first) {
    py::list outputs;
    for (const cp::Output& output : std::span(self.model.description().outputs).subspan(first)) {
        py::list variables;
        for (std::size_t place = 0; const cp::Int variable : output.variables)
            variables.append(
                variable_object(self, variable, item_name(output, place++), output.as_booleans));
        outputs.append(
            py::make_tuple(text_object(output.name), list_of(output.lengths), variables));
    }
    return outputs;
}

py::tuple intervals_and_fleets(ConstraintModel& self) {
    py::list intervals, fleets;
    for (const auto& [name, interval] : self.model.description().intervals)
        intervals.append(interval_fields(self, name, interval));
    for (const cp::Fleet& fleet : self.model.description().fleets)
        fleets.append(fleet_fields(self, fleet));
    return py::make_tuple(intervals, fleets);
}

}  // namespace

py::object variable_object(ConstraintModel& self, cp::Int variable, std::string name,
                           bool is_boolean) {
    if (variable.id < 2) return expression_object({nullptr, Linear(variable.offset), is_boolean});
    const cp::Range domain = domain_of(self.model, variable);
    self.variables.resize(self.atoms->variables.size());
    self.variables.emplace_back(variable);
    const AtomId atom = self.atoms->add_variable(std::move(name), domain);
    self.translation.declare(atom, variable, domain);
    return expression_object({self.atoms, Linear::of_atom(atom), is_boolean});
}

py::list variable_objects(ConstraintModel& self, const cp::Ints& variables, const std::string& name,
                          bool are_booleans) {
    py::list objects;
    for (const cp::Int variable : variables)
        objects.append(variable_object(
            self, variable, name + '[' + std::to_string(objects.size()) + ']', are_booleans));
    return objects;
}

py::tuple interval_fields(ConstraintModel& self, const std::string& name,
                          const cp::Interval& interval) {
    return py::make_tuple(text_object(name), variable_object(self, interval.start, name + ".start"),
                          variable_object(self, interval.size, name + ".size"),
                          variable_object(self, interval.end, name + ".end"),
                          variable_object(self, interval.present, name + ".present", true),
                          variable_object(self, interval.size_if_present, name + ".size"));
}

py::tuple fleet_fields(ConstraintModel& self, const cp::Fleet& fleet) {
    const std::string& name = fleet.name;
    return py::make_tuple(text_object(name),
                          variable_objects(self, fleet.vehicle, name + ".vehicle"),
                          variable_objects(self, fleet.visited, name + ".visited", true),
                          variable_objects(self, fleet.used, name + ".used", true),
                          variable_objects(self, fleet.returns, name + ".returns"));
}

void add_names(py::class_<ConstraintModel, SharedModel>& model) {
    model.def("outputs_from", outputs_from).def("intervals_and_fleets", intervals_and_fleets);
}

}  // namespace bt::python
