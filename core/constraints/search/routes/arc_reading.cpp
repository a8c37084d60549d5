// Routes that are stated with a Boolean for each arc. A load or a time is a variable at each node,
// with a difference for each arc; or it is a sum over one vehicle's arcs and visits.
#include <algorithm>
#include <bt/stop.hpp>
#include <map>

#include "constraints/engine/disjoint_sets.hpp"
#include "constraints/search/local/linear_form.hpp"
#include "constraints/search/routes/route_problem.hpp"

namespace bt::cp {
namespace {

class ArcReader {
public:
    ArcReader(const Formulation& model, const Store& root,
              std::span<const ArcCircuit* const> circuits)
        : model_(model),
          root_(root),
          circuits_(circuits),
          places_(static_cast<Place>(circuits.front()->nodes)),
          arc_of_(2 * model.domains.size()) {
        for (std::uint32_t matrix = 0; const ArcCircuit* circuit : circuits) {
            for (const auto& [tail, head, is_taken] : circuit->arcs) {
                if (is_taken.var > 1) arc_of_[is_taken.var] = {matrix, tail, head};
            }
            ++matrix;
        }
        for (const Statement& statement : model.statements) {
            throw_if_stopped();
            for_each_inequality(statement, root, [&](const LinearForm& form) { collect(form); });
        }
    }

    RouteProblem read(CostTerms& terms) {
        RouteProblem problem(places_, count_vehicles(), root_);
        std::vector<bool> is_required(places_, true);
        for (const ArcCircuit* circuit : circuits_) {
            std::vector<View>& matrix = problem.arcs.emplace_back(std::size_t{places_} * places_);
            for (const auto& [tail, head, is_taken] : circuit->arcs) {
                matrix[tail * places_ + head] = is_taken;
                if (tail == head && root_.max(is_taken) == 1) is_required[tail] = false;
                if (tail == head && tail != 0 && root_.min(is_taken) == 1 && circuits_.size() > 1)
                    problem.bar(problem.arcs.size() - 1, tail);
            }
        }
        for (const Place place : covered_) is_required[place] = true;
        problem.form_groups(read_differences(problem), is_required);
        if (!circuits_.front()->has_depot) read_sums(problem);
        read_costs(problem, terms);
        problem.finish(model_, root_, terms);
        return problem;
    }

private:
    static constexpr Value no_weight = -(Value{1} << 61);
    struct ArcPlace {
        std::uint32_t matrix = UINT32_MAX;
        Place tail = 0, head = 0;
        bool exists() const { return matrix != UINT32_MAX; }
    };
    // one + other <= limit, if the arc is taken. A variable that is missing is 0.
    struct Difference {
        ArcPlace arc;
        Var one, other;
        Value limit;
    };

    ArcPlace either_sign(Var var) const {
        return arc_of_[var].exists() ? arc_of_[var] : arc_of_[var ^ 1];
    }

    void collect(const LinearForm& form) {
        const std::vector<Term>& terms = form.terms;
        if (terms.empty() || magnitude(form.limit) > largest_value) return;
        const auto is_unit = [](Term term) { return term.coefficient == 1; };
        if (const ArcPlace arc = arc_of_[form.condition.var];
            arc.matrix == 0 && arc.tail != arc.head) {
            if (terms.size() <= 2 && std::ranges::all_of(terms, is_unit))
                differences_.push_back(
                    {arc, terms[0].var, terms.size() == 2 ? terms[1].var : 0, form.limit});
            return;
        }
        const ArcPlace first = either_sign(terms[0].var);
        const auto is_beside = [&](Term term) {
            return either_sign(term.var).matrix == first.matrix;
        };
        const auto is_same_loop = [&](Term term) {
            const ArcPlace arc = arc_of_[term.var];
            return arc.exists() && arc.tail == first.tail && arc.head == first.tail;
        };
        if (form.condition != always || !first.exists()) return;
        if (std::ranges::all_of(terms, is_beside)) {
            sums_.push_back(form);
        } else if (std::ranges::all_of(terms, is_same_loop)) {
            covered_.push_back(first.tail);
        }
    }

    std::size_t count_vehicles() const {
        if (!circuits_.front()->has_depot) return circuits_.size();
        Value most = places_ - 1;
        for (const LinearForm& sum : sums_) {
            const auto leaves = [&](Term term) {
                return term.coefficient == 1 && arc_of_[term.var].exists() &&
                       arc_of_[term.var].tail == 0;
            };
            const auto returns = [&](Term term) {
                return term.coefficient == 1 && arc_of_[term.var].exists() &&
                       arc_of_[term.var].head == 0;
            };
            if (2 * sum.terms.size() > places_ &&
                (std::ranges::all_of(sum.terms, leaves) || std::ranges::all_of(sum.terms, returns)))
                most = std::min(most, sum.limit - sum.range_in(root_).first);
        }
        return as_index(std::max<Value>(most, 1));
    }

    // A variable belongs to the node whose arcs speak of it far more often than others do.
    std::vector<std::vector<Place>> find_owners() const {
        std::vector<std::vector<Place>> owners(model_.domains.size());
        for (const Statement& statement : model_.statements) {
            const ArcPlace arc = arc_of_[statement.enforcement.condition.var];
            if (arc.matrix != 0) continue;
            for_each_term(statement.kind, [&](View x) {
                if (x.var > 1)
                    owners[x.var >> 1].insert(owners[x.var >> 1].end(), {arc.tail, arc.head});
            });
        }
        std::vector<std::uint32_t> counts(places_);
        for (std::vector<Place>& nodes : owners) {
            std::uint32_t most = 0;
            for (const Place node : nodes) most = std::max(most, ++counts[node]);
            std::vector<Place> kept;
            for (const Place node : nodes) {
                if (2 * std::exchange(counts[node], 0) > most) kept.push_back(node);
            }
            nodes = std::move(kept);
        }
        return owners;
    }

    // It returns labels: a quantity that never changes along a route tells vehicles apart.
    std::vector<View> read_differences(RouteProblem& problem) {
        const std::vector<std::vector<Place>> owners = find_owners();
        const auto owns = [&](Place place, Var var) {
            return std::ranges::count(owners[var >> 1], place) != 0;
        };
        DisjointSets sets(arc_of_.size());
        // From here on, `one` is at the tail, and `other` at the head is at least that less the
        // limit.
        for (auto& [arc, one, other, limit] : differences_) {
            if (owns(arc.head, one) + owns(arc.tail, other) >
                owns(arc.tail, one) + owns(arc.head, other))
                std::swap(one, other);
            other ^= 1;
            if (arc.tail == 0) limit -= root_.min({std::exchange(one, 0)});
            if (arc.head == 0) limit += root_.max({std::exchange(other, 0)});
            if (arc.tail != 0 && arc.head != 0 && owns(arc.tail, one) && owns(arc.head, other))
                sets.unite(one, other);
        }
        std::map<Var, std::vector<std::pair<Place, Var>>> components;
        for (Var var = 2; var < arc_of_.size(); ++var) {
            for (const Place place : owners[var >> 1])
                components[sets.leader_of(var)].emplace_back(place, var);
        }
        // Narrow windows may part the times into several components, which can share a quantity.
        std::vector<std::vector<View>> families;
        for (const auto& [leader, members] : components) {
            if (members.front().second == members.back().second) continue;
            const auto has_room = [&, &wanted = members](const std::vector<View>& family) {
                return std::ranges::all_of(
                    wanted, [&](auto member) { return family[member.first] == View{}; });
            };
            auto family = std::ranges::find_if(families, has_room);
            if (family == families.end() && families.size() == RouteProblem::most_quantities)
                continue;
            if (family == families.end()) family = families.emplace(family, places_);
            for (const auto& [place, var] : members) (*family)[place] = {var};
        }
        std::vector<View> labels;
        for (const std::vector<View>& family : families) {
            if (add_quantity(problem, family)) labels = family;
        }
        return labels;
    }

    // False unless it stays the same between places.
    bool add_quantity(RouteProblem& problem, const std::vector<View>& family) const {
        auto weights = std::make_shared<Matrix>(places_, std::vector(places_, no_weight));
        RouteProblem::Quantity quantity{weights, {}, {problem.vehicles(), {0, 0}}, family};
        for (Place place = 0; place < places_; ++place) {
            quantity.at_place.emplace_back(root_.min(family[place]), root_.max(family[place]));
            (*weights)[0][place] = root_.min(family[place]);
        }
        bool is_constant = true;
        for (const auto& [arc, one, other, limit] : differences_) {
            if (one != (arc.tail == 0 ? 0 : family[arc.tail].var) ||
                other != (arc.head == 0 ? 0 : family[arc.head].var))
                continue;
            Value& weight = (*weights)[arc.tail][arc.head];
            weight = std::max(weight, -limit);
            is_constant &= limit == 0 || arc.tail == 0 || arc.head == 0;
        }
        problem.quantities.push_back(std::move(quantity));
        return is_constant;
    }

    // The sums of the first vehicle give the weights, and those in the same order of the others
    // give only their limits.
    void read_sums(RouteProblem& problem) const {
        const std::size_t first = problem.quantities.size();
        std::vector<std::size_t> counts(circuits_.size());
        for (const LinearForm& sum : sums_) {
            if (2 * sum.terms.size() < places_) continue;
            auto weights = std::make_shared<Matrix>(places_, std::vector<Value>(places_));
            Value limit = sum.limit;
            for (const auto [coefficient, var] : sum.terms) {
                const auto [matrix, tail, head] = either_sign(var);
                const bool rises_with_it = arc_of_[var].exists() == (tail != head);
                const Value weight = rises_with_it ? coefficient : -coefficient;
                limit -= coefficient * (rises_with_it ? root_.min({var}) : root_.max({var}));
                for (Place from = 0; from < places_; ++from)
                    (*weights)[from][head] += from == tail || tail == head ? weight : 0;
            }
            const std::uint32_t vehicle = either_sign(sum.terms[0].var).matrix;
            const std::size_t index = first + counts[vehicle]++;
            if (index == problem.quantities.size())
                problem.quantities.push_back({std::move(weights),
                                              {places_, {-largest_value, largest_value}},
                                              {problem.vehicles(), {0, largest_value}}});
            problem.quantities[index].of_vehicle[vehicle].second = clamped(limit);
        }
    }

    // Where the vehicles' costs differ, the first one's stand for all.
    void read_costs(RouteProblem& problem, CostTerms& terms) const {
        for (std::size_t vehicle = 0; const ArcCircuit* circuit : circuits_) {
            for (const auto& [tail, head, is_taken] : circuit->arcs) {
                const double cost = terms.take(is_taken);
                if (tail == 0 && head == 0) problem.fixed_costs[vehicle] = -cost;
                if (vehicle == 0 && tail != head) problem.add_cost(tail, head, cost);
                if (vehicle == 0 && tail == head && tail != 0)
                    problem.groups[problem.group_of[tail]].prize += cost;
            }
            ++vehicle;
        }
    }

    const Formulation& model_;
    const Store& root_;
    std::span<const ArcCircuit* const> circuits_;
    Place places_;
    std::vector<ArcPlace> arc_of_;  // by the signed variable that rises when it is taken
    std::vector<Difference> differences_;
    std::vector<LinearForm> sums_;  // over the arcs of one circuit
    std::vector<Place> covered_;    // by one of several circuits
};

}  // namespace

RouteProblem read_arcs(const Formulation& model, const Store& root,
                       std::span<const ArcCircuit* const> circuits, CostTerms& terms) {
    return ArcReader(model, root, circuits).read(terms);
}

}  // namespace bt::cp
