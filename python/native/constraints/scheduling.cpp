#include "python/native/constraints/scheduling.hpp"

#include <algorithm>
#include <bt/decimal.hpp>
#include <bt/errors.hpp>

#include "constraints/model/description.hpp"
#include "python/native/constraints/names.hpp"

namespace bt::python {
namespace {

// None is no bound on that side.
cp::Range range_from(const py::tuple& pair) {
    return {pair[0].is_none() ? -cp::unbounded : constant_of(pair[0]),
            pair[1].is_none() ? cp::unbounded : constant_of(pair[1])};
}

std::vector<cp::Range> ranges_from(py::handle pairs) {
    std::vector<cp::Range> ranges;
    for (const py::handle pair : pairs) ranges.push_back(range_from(pair.cast<py::tuple>()));
    return ranges;
}

cp::Matrix matrix_from(py::handle rows) {
    cp::Matrix matrix;
    for (const py::handle row : rows) matrix.push_back(constants_of(row));
    return matrix;
}

py::tuple add_interval(ConstraintModel& self, py::handle size, const py::tuple& within,
                       bool optional, py::handle name) {
    const cp::Range window = range_from(within);
    const std::string its_name(utf8_of(name));
    if (py::isinstance<py::tuple>(size)) {
        const cp::Range sizes = range_from(size.cast<py::tuple>());
        unsearched(self).interval(sizes, window, optional, its_name);
    } else {
        const Linear linear = linear_in(self, expression_of(size));
        cp::Model& model = unsearched(self);
        std::vector<cp::Bool> defined;
        const cp::Interval interval =
            model.interval(self.translation.sum_of(linear, defined), window, optional, its_name);
        if (!defined.empty()) {
            model.add_if(interval.present, cp::all_of(defined));
            model.mark_as_definition();
        }
    }
    const auto& [given_name, interval] = self.model.description().intervals.back();
    return interval_fields(self, given_name, interval);
}

py::tuple add_routes(ConstraintModel& self, std::size_t places, std::size_t vehicles,
                     py::handle optional, py::handle name) {
    const std::vector<Value> left_out = constants_of(optional);
    return fleet_fields(
        self, unsearched(self).routes(places, vehicles, left_out, std::string(utf8_of(name))));
}

cp::Routes routes_named(ConstraintModel& self, py::handle name) {
    cp::Model& model = unsearched(self);
    for (const cp::Fleet& fleet : model.description().fleets) {
        if (fleet.name == utf8_of(name)) return {model, fleet};
    }
    throw InputError("the routes belong to another model");
}

void add_load(ConstraintModel& self, py::handle name, py::handle demands, py::handle capacities,
              py::handle label) {
    const std::vector<Value> by_place = constants_of(demands),
                             by_vehicle = constants_of(capacities);
    routes_named(self, name).load(by_place, by_vehicle, utf8_of(label));
}

py::tuple add_time(ConstraintModel& self, py::handle name, py::handle minutes, py::handle windows,
                   py::handle shifts, py::handle label) {
    const cp::Matrix matrix = matrix_from(minutes);
    const std::vector<cp::Range> by_place = ranges_from(windows), by_vehicle = ranges_from(shifts);
    cp::Routes routes = routes_named(self, name);
    const std::vector<cp::Int> begins = routes.time(matrix, by_place, by_vehicle, utf8_of(label));
    return py::make_tuple(variable_objects(self, begins, routes.name + ".begins"),
                          variable_objects(self, routes.returns, routes.name + ".returns"));
}

// Each cost becomes a whole number of the smallest unit among them, whose decimal places this
// gives.
int read_costs(py::handle rows, cp::Matrix& costs) {
    std::vector<std::int8_t> places;
    for (const py::handle row : rows) {
        costs.emplace_back();
        for (const py::handle cell : row) {
            const Expression cost = decimal_expression_of(cell);
            costs.back().push_back(cost.atoms == nullptr ? cost.linear.constant()
                                                         : constant_of(cell));
            places.push_back(static_cast<std::int8_t>(cost.decimal_places));
        }
    }
    const int most = places.empty() ? 0 : std::ranges::max(places);
    if (most == 0) return 0;
    // A vehicle that is used visits a place, so there are at most two arcs for each place.
    const Value limit = cp::largest_value / 2 / std::ssize(costs);
    for (auto its_places = places.begin(); std::vector<Value> & row : costs) {
        for (Value& cost : row) {
            cost = Decimal{cost, *its_places++}.with_places(most).value_or(limit);
            if (cost >= limit || cost <= -limit)
                throw InputError(
                    "the total could have more than 18 digits, with its decimal places; round the "
                    "costs, as with round(cost, 4)");
        }
    }
    return most;
}

py::object add_total(ConstraintModel& self, py::handle name, py::handle rows) {
    cp::Matrix costs;
    const int places = read_costs(rows, costs);
    cp::Routes routes = routes_named(self, name);
    Expression total =
        expression_of(variable_object(self, routes.total(costs), routes.name + ".total(...)"));
    total.decimal_places = places;
    return expression_object(std::move(total));
}

}  // namespace

void add_scheduling(py::class_<ConstraintModel, SharedModel>& model) {
    model.def("interval", add_interval)
        .def("routes", add_routes)
        .def("add_load", add_load)
        .def("add_time", add_time)
        .def("total", add_total);
}

}  // namespace bt::python
