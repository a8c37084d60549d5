// Puts a network together. It knows the domains so far, so that what is fixed or entailed is left
// out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "constraints/engine/network.hpp"

namespace bt::cp {

// Thrown when a domain would become empty. It is left as it was.
struct Contradiction {};

class Store;

class Builder {
public:
    // A constraint that would need more Booleans than `most_decomposed` gets a propagator that
    // needs none, and learns less. This many take about a quarter of a second to set up.
    explicit Builder(bool learns, MemoryAccount* account = nullptr,
                     std::size_t most_decomposed = 500'000);

    // Goes on from the root of an engine that learns, for `Engine::grow`. Every variable keeps its
    // number. It takes time in proportion to the whole network.
    explicit Builder(const Store& root);

    bool learns() const { return network_.learns; }
    // Only a search that learns solves the linear relaxation.
    bool keeps_rows() const { return learns() && !is_guarded(); }
    bool may_decompose(std::size_t booleans) const { return booleans <= most_decomposed_; }
    // Whether a machine may have a literal for the order of each two of its tasks.
    bool orders_pairs() const { return orders_pairs_; }
    void order_no_pairs() { orders_pairs_ = false; }
    // For memory that the network is about to take. It throws if the run has no room, or has ended.
    void grow(std::size_t bytes) {
        bytes_ += bytes;
        if (bytes_ > network_.memory.bytes()) [[unlikely]]
            take_more_memory();
    }
    void set_source(Source source) { source_ = source; }

    View new_integer(Value min, Value max);
    Literal new_boolean() { return new_integer(0, 1) >= 1; }

    // A variable with the domain of x, which is positive and has no offset.
    View new_copy(View x);

    // What `post` adds holds only if the guard does. But it narrows domains in any case, so it must
    // be given copies of the variables.
    void guarded_by(Literal guard, const std::function<void()>& post);

    Value min(View x) const { return bounds_[x.var] + x.offset; }
    Value max(View x) const { return -min(-x); }
    Value width(View x) const { return max(x) - min(x) + 1; }
    bool is_fixed(View x) const { return width(x) == 1; }
    bool is_true(Literal literal) const { return bounds_[literal.var] >= literal.bound; }
    bool is_false(Literal literal) const { return is_true(~literal); }
    bool contains(View x, Value value) const;
    std::vector<Value> values(View x) const;  // it is narrow
    std::vector<Range> ranges(View x) const;  // of its values, in order

    void require(Literal literal);
    void require_between(View x, Value least, Value most);
    void exclude(View x, std::span<const Range> gaps);
    void exclude(View x, Value value);
    // They are in order.
    void require_one_of(View x, std::span<const Value> values);

    // Lets single values be removed from x, unless it has more than this many. True if they can be.
    // Each may cost a search that learns a Boolean, so 256 is a usual limit.
    bool enumerate(View x, std::size_t most_values);
    Literal equals(View x, Value value);
    // 1 when the literal holds, and else 0.
    View indicator(Literal literal);
    View indicator(View x, Value value) { return indicator(equals(x, value)); }
    // Makes the literal true exactly when x has the value.
    void define_equality(View x, Value value, Literal literal);

    void clause(std::vector<Literal> literals);
    void implies(Literal condition, Literal consequence) { clause({~condition, consequence}); }
    // If the condition holds, from + gap <= to.
    void difference(View from, Value gap, View to, Literal condition = always);
    // A literal that holds if from + gap <= to, and otherwise says to + back_gap <= from.
    Literal ordering(View from, Value gap, View to, Value back_gap);

    Cell new_cells(std::size_t count, Value initial);
    Value& cell(std::size_t index) { return cells_[index]; }

    // The calls after this say when the propagator runs.
    void add(std::unique_ptr<Propagator> propagator, Traits traits);
    void on_min(View x);  // its least value rises
    void on_true(Literal literal) { on_min({literal.var}); }
    void on_bounds(View x);  // either bound moves
    void on_fix(View x);     // it has one value left
    void on_domain(View x);  // it loses any value
    // The term is taken off the slack. See SlackShare.
    void on_slack(Cell slack, Term term);

    void add_row(std::span<const Term> terms, std::optional<Wide> least, std::optional<Wide> most);
    void add_tour(Tour tour) {
        grow(sizeof(Tour::Arc) * tour.arcs.size());
        network_.tours.push_back(std::move(tour));
    }
    void add_loaded_arcs(LoadedArcs graph) {
        grow(sizeof(LoadedArcs::Step) * graph.arcs.size());
        network_.loaded_arcs.push_back(std::move(graph));
    }
    // Only a search that learns branches on the order of tasks.
    void add_machine(Machine machine) {
        if (learns() && !is_guarded()) network_.machines.push_back(std::move(machine));
    }
    void add_cumulative_start(View start) {
        if (!is_guarded()) network_.cumulative_starts.push_back(start);
    }

    // If the condition holds, start + size is this end. A machine then needs no variable for it.
    void note_end(View start, View size, Literal condition, View end);
    std::optional<View> known_end(View start, View size, Literal condition) const;

    // Pairs of variables that must differ, for the search for cliques.
    std::vector<std::pair<Var, Var>> differing;

    Network finish();
    // After a Contradiction.
    Network failed();

private:
    struct Enumeration {
        Value base = 0;
        std::uint32_t width = 0;
        std::vector<Var> equalities{};  // for each value, once one is asked for
        bool is_exact = false;          // each value must be removable
        bool has_rows = false;
    };

    bool is_guarded() const { return guard_ != always; }
    void add_clause(std::vector<Literal> literals);
    void copy_domains(const Store& root);
    void take_more_memory();
    std::span<const Range> gaps_of(Var var) const;
    Value count_values(View x) const;
    void fill_value_set(Var var, const Enumeration& enumeration);
    Enumeration* enumeration_of(Var var, Value most_width);
    Var& equality_of(Enumeration& enumeration, Value value);
    void link_equality(Var var, Value value, Var boolean);
    void add_trigger(Literal condition, Trigger::Kind kind, Var target, std::uint32_t other,
                     Value value);
    void watch(Lists<std::uint32_t>::Entries& watchers, View x, std::uint32_t key);
    void pass_gaps(Var var);
    void add_rows_of_equalities();
    void finish_domains();
    void finish_lists();
    void finish_traits();

    Network network_;
    std::size_t most_decomposed_;
    bool orders_pairs_ = true;
    std::size_t bytes_ = 0;  // at the peak, when each list is held twice
    Source source_ = no_source;
    std::vector<Value> bounds_, cells_;
    // These are by the positive variable. Gaps are in order, and apart.
    std::map<Var, std::vector<Range>> gaps_;
    std::map<Var, Enumeration> enumerations_;
    std::map<std::pair<Var, Value>, Literal> wide_equalities_;
    std::map<std::tuple<Var, Var, Value>, Literal> orderings_;
    std::map<std::tuple<Var, Var, Var, Value>, View> ends_;
    std::vector<bool> has_gaps_;
    Literal guard_ = always;
    // These are tied to their variables whatever the guard is, so they must not be narrowed.
    std::set<std::uint32_t> guarded_equalities_;

    Lists<Trigger>::Entries triggers_;
    Lists<Edge>::Entries edges_;
    Lists<Source>::Entries edge_sources_;
    Lists<SlackShare>::Entries slacks_;
    Lists<std::uint32_t>::Entries bound_watchers_, fix_watchers_, hole_watchers_, scopes_;
};

}  // namespace bt::cp
