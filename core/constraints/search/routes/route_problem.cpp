#include "constraints/search/routes/route_problem.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <cmath>
#include <map>

namespace bt::cp {
namespace {

const WeightedArcs& arcs_of(const AlongArcs& kind) { return *kind.arcs; }
const WeightedArcs& arcs_of(const TotalOfArcs& kind) { return kind.arcs; }

// What each variable that is still open adds to the cost, which is the gain negated.
class CostTerms {
public:
    CostTerms(const Formulation& model, const Store& root) : root_(root) {
        if (!model.gain) return;
        add(-1, *model.gain);
        const auto is_gain = [&](View x) { return x.var >> 1 == model.gain->var >> 1; };
        const Comparison* definition = nullptr;
        for (const Statement& statement : model.statements) {
            const auto* total = std::get_if<TotalOfArcs>(&statement.kind);
            if (total != nullptr && is_gain(total->total)) return;
            const auto* sum = std::get_if<Comparison>(&statement.kind);
            if (sum != nullptr && sum->relation == Relation::equal &&
                statement.enforcement.is_unconditional() &&
                std::ranges::count_if(sum->addends, is_gain, &Comparison::Addend::x) == 1)
                definition = sum;
        }
        if (definition == nullptr) return;
        const auto [own, gain] =
            *std::ranges::find_if(definition->addends, is_gain, &Comparison::Addend::x);
        if (own == 0) return;
        const double factor = -take(gain) / static_cast<double>(own);
        for (const auto& [coefficient, x] : definition->addends) {
            if (!is_gain(x)) add(factor * static_cast<double>(coefficient), x);
        }
    }

    // Removes its term, and returns the cost of one more.
    double take(View x) {
        const auto term = terms_.extract(x.var >> 1);
        return term.empty() ? 0 : (x.var & 1) != 0 ? -term.mapped() : term.mapped();
    }
    bool empty() const { return terms_.empty(); }

private:
    void add(double cost, View x) {
        if (!root_.is_fixed(x)) terms_[x.var >> 1] += (x.var & 1) != 0 ? -cost : cost;
    }

    const Store& root_;
    std::map<std::uint32_t, double> terms_;
};

// Those that hold in any case, and are about these successors.
template <class Kind>
std::vector<const Kind*> statements_on(const Formulation& model, std::span<const View> successors) {
    std::vector<const Kind*> found;
    for (const Statement& statement : model.statements) {
        const Kind* kind = std::get_if<Kind>(&statement.kind);
        if (kind != nullptr && statement.enforcement.is_unconditional() &&
            !arcs_of(*kind).weights->empty() &&
            std::ranges::equal(arcs_of(*kind).successors, successors))
            found.push_back(kind);
    }
    return found;
}

}  // namespace

RouteProblem::RouteProblem(const CompiledModel& model, const Store& root, const Fleet& fleet)
    : fixed_costs(fleet.used.size()),
      group_of(fleet.vehicle.size()),
      earlier(places()),
      later(places()),
      memory_(root.network().memory.account()) {
    memory_.resize(places() * (sizeof(float) * places() + vehicles() + 1000));
    costs_.resize(places() * places());
    for (const Int next : fleet.successors)
        successors.push_back(model.presolved().image_of(view_of(next)));
    for (const AlongArcs* kind : statements_on<AlongArcs>(model.presolved(), successors))
        read_quantity(*kind, root);
    read_groups(model.presolved(), root, fleet);
    read_objective(model.presolved(), root, fleet);
    find_nearest();
    forbid_arcs(root);
}

void RouteProblem::read_quantity(const AlongArcs& kind, const Store& root) {
    Quantity& quantity = quantities.emplace_back();
    const Matrix& rows = *kind.arcs->weights;
    for (std::size_t place = 0; place < places(); ++place) {
        const View x = kind.arriving[vehicles() + place - 1];
        quantity.weights.push_back(rows[place % rows.size()].data());
        quantity.at_place.emplace_back(root.min(x), root.max(x));
    }
    for (std::size_t vehicle = 0; vehicle < vehicles(); ++vehicle)
        quantity.of_vehicle.emplace_back(root.min(kind.leaving[vehicle]),
                                         root.max(kind.arriving[(vehicle + 1) % vehicles()]));
    if (kind.may_wait) return read_orders(kind, root);
    // A pickup is inserted before its delivery is, so meanwhile its load stays until the return.
    if (std::ranges::min(rows.front()) >= 0) return;
    const Value most = std::ranges::max(quantity.at_place, {}, &Range::second).second;
    for (Range& limits : quantity.of_vehicle) limits.second = most;
}

void RouteProblem::read_orders(const AlongArcs& times, const Store& root) {
    const auto time_of = [&](Place place) { return times.arriving[vehicles() + place - 1]; };
    std::map<Var, Place> place_of;
    for (Place place = 1; place < places(); ++place) place_of[time_of(place).var] = place;
    for (const auto& [var, first] : place_of) {
        for (const Edge& edge : root.network().edges[var]) {
            const auto second = place_of.find(edge.to);
            if (second == place_of.end() || !root.is_true(edge.condition()) ||
                edge.gap + time_of(second->second).offset < time_of(first).offset)
                continue;
            earlier[second->second].push_back(first);
            later[first].push_back(second->second);
        }
    }
}

void RouteProblem::read_groups(const PresolvedModel& model, const Store& root, const Fleet& fleet) {
    may_serve_.resize(places() * vehicles());
    std::map<std::pair<Var, Value>, std::size_t> known;
    for (Place place = 1; place < places(); ++place) {
        const View vehicle = model.image_of(view_of(fleet.vehicle[place]));
        for (std::size_t index = 0; index < vehicles(); ++index)
            may_serve_[place * vehicles() + index] = root.contains(vehicle, as_value(index));
        const std::size_t number =
            root.is_fixed(vehicle)
                ? groups.size()
                : known.try_emplace({vehicle.var, vehicle.offset}, groups.size()).first->second;
        if (number == groups.size()) groups.emplace_back();
        group_of[place] = static_cast<std::uint32_t>(number);
        groups[number].places.push_back(place);
        groups[number].is_required = root.min(vehicle) >= 0;
    }
    for (Group& group : groups)
        std::ranges::stable_sort(group.places, {},
                                 [&](Place place) { return earlier[place].size(); });
}

void RouteProblem::read_objective(const PresolvedModel& model, const Store& root,
                                  const Fleet& fleet) {
    CostTerms terms(model, root);
    const std::vector<const TotalOfArcs*> totals = statements_on<TotalOfArcs>(model, successors);
    for (const TotalOfArcs* kind : totals) add_costs(kind->arcs, terms.take(kind->total));
    for (std::size_t vehicle = 0; vehicle < vehicles(); ++vehicle)
        fixed_costs[vehicle] = terms.take(model.image_of(view_of(fleet.used[vehicle])));
    for (Place place = 1; place < places(); ++place)
        groups[group_of[place]].prize -= terms.take(model.image_of(view_of(fleet.visited[place])));
    knows_objective = terms.empty();
    if (std::ranges::any_of(costs_, [](float cost) { return cost != 0; })) return;

    // Short arcs leave room for more places. Together they weigh less than a unit of the objective.
    for (const TotalOfArcs* kind : totals) add_costs(kind->arcs, 1);
    for (const AlongArcs* kind : statements_on<AlongArcs>(model, successors)) {
        if (kind->may_wait) add_costs(*kind->arcs, 1);
    }
    const auto [least, most] = std::ranges::minmax(costs_);
    const float scale = 2 * (1 + most - least) * static_cast<float>(successors.size());
    for (float& cost : costs_) cost /= scale;
}

void RouteProblem::add_costs(const WeightedArcs& arcs, double factor) {
    for (std::size_t tail = 0; tail < places(); ++tail) {
        throw_if_stopped();
        for (std::size_t head = 0; head < places(); ++head) {
            const Value weight = arcs.weight(vehicles() + tail - 1, vehicles() + head - 1);
            costs_[tail * places() + head] +=
                static_cast<float>(factor * static_cast<double>(weight));
        }
    }
}

void RouteProblem::find_nearest() {
    constexpr std::size_t most_neighbours = 128;
    nearest.resize(places());
    std::vector<std::pair<double, Place>> others(places() - 1);
    const auto kept = std::ssize(std::span(others).first(std::min(most_neighbours, others.size())));
    for (Place place = 1; place < places(); ++place) {
        throw_if_stopped();
        for (Place other = 1; other < places(); ++other)
            others[other - 1] = {other == place ? -HUGE_VAL : cost(place, other), other};
        std::ranges::partial_sort(others, others.begin() + kept);
        for (auto other = others.begin(); other != others.begin() + kept; ++other)
            nearest[place].push_back(other->second);
    }
}

void RouteProblem::forbid_arcs(const Store& root) {
    const auto [least, most] = std::ranges::minmax(costs_);
    const float forbidden = (1 + most - least) * static_cast<float>(4 * successors.size());
    forbidden_cost = forbidden;
    for (Place tail = 1; tail < places(); ++tail) {
        for (Place head = 1; head < places(); ++head) {
            if (head != tail &&
                !root.contains(successors[vehicles() + tail - 1], as_value(vehicles() + head - 1)))
                costs_[tail * places() + head] = forbidden;
        }
    }
}

}  // namespace bt::cp
