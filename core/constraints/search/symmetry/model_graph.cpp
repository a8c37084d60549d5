#include "constraints/search/symmetry/model_graph.hpp"

#include <algorithm>
#include <array>
#include <bt/stop.hpp>
#include <map>
#include <unordered_map>

#include "constraints/engine/disjoint_sets.hpp"
#include "constraints/model/hashing.hpp"
#include "constraints/model/statements.hpp"

namespace bt::cp {
namespace {

// The views that a statement only compares with each other, and with values that it names.
std::vector<View> names_in(const Comparison& sum) {
    if (sum.relation == Relation::at_most) return {};
    const auto& addends = sum.addends;
    if (addends.size() == 1 && addends[0].coefficient == 1) return {addends[0].x};
    if (addends.size() == 2 && sum.limit == 0 && addends[0].coefficient != 0 &&
        Wide{addends[0].coefficient} + addends[1].coefficient == 0)
        return {addends[0].x, addends[1].x};
    return {};
}
std::vector<View> names_in(const InSet& set) { return {set.x}; }
std::vector<View> names_in(const Element& element) { return {element.index}; }
std::vector<View> names_in(const AllDifferent& all) { return all.variables; }
std::vector<View> names_in(const Cardinality& counts) { return counts.variables; }
std::vector<View> names_in(const BinPacking& packing) {
    std::vector<View> bins;
    bins.reserve(packing.items.size());
    for (const BinPacking::Item& item : packing.items) bins.push_back(item.bin);
    return bins;
}
std::vector<View> names_in(const auto& /*kind*/) { return {}; }

// A statement is a vertex, and so is each item of a list whose order means nothing. A label says
// which field an edge is. A number is an edge to variable 0, with the number in its label.
class GraphWriter {
public:
    GraphWriter(const Formulation& model, std::span<const Value> root)
        : model_(model), root_(root) {
        graph_.categories.resize(model.domains.size());
        graph_.colours.resize(model.domains.size());
    }

    std::optional<ModelGraph> run() {
        find_categories();
        graph_.first_statement = static_cast<Vertex>(graph_.colours.size());
        for (Var var = 0; var < 2 * model_.domains.size(); var += 2) {
            if (is_too_large()) return std::nullopt;
            add_domain({var});
        }
        add_term(new_vertex({Part::gain}), 0, model_.gain.value_or(View{}));
        for (std::size_t done = 0; const Statement& statement : model_.statements) {
            if (++done % 4096 == 0) throw_if_stopped();
            if (is_too_large()) return std::nullopt;
            with_plain_sum(statement, [&](const auto& kind) { add_statement(statement, kind); });
        }
        graph_.neighbours = {graph_.colours.size(), entries_};
        for (Vertex vertex = 0; vertex < graph_.colours.size(); ++vertex)
            std::ranges::sort(graph_.neighbours[vertex]);
        return std::move(graph_);
    }

private:
    // These begin the key of a colour.
    enum Part : std::uint8_t { zero, variable, category, category_value, gain, constraint, item };
    using Key = std::array<Value, 4>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            WordHash hash;
            hash.add(key[0] + (key[1] << 20), key[2] ^ key[3] << 32);
            return hash.value;
        }
    };
    static constexpr Value condition_field = -1, value_field = -2;

    bool is_too_large() const { return entries_.size() > 4'000'000; }
    Value min(View x) const { return root_[x.var] + x.offset; }
    Value max(View x) const { return -min(-x); }
    bool is_fixed(View x) const { return min(x) == max(x); }
    const ModelGraph::Category& category_of(View x) const { return graph_.categories[x.var >> 1]; }
    bool is_categorical(View x) const { return category_of(x).first != 0; }

    // A sum loses its constants and signs, which differ between statements that are alike.
    template <class Use>
    void with_plain_sum(const Statement& statement, const Use& use) const {
        const auto* sum = std::get_if<Comparison>(&statement.kind);
        if (sum == nullptr || !has_small_numbers(model_, statement))
            return std::visit(use, statement.kind);
        Comparison plain{{}, sum->relation, sum->limit};
        for (const auto [coefficient, x] : sum->addends) {
            plain.limit -= coefficient * (is_fixed(x) ? min(x) : x.offset);
            if (!is_fixed(x))
                plain.addends.push_back(
                    {(x.var & 1) != 0 ? -coefficient : coefficient, {x.var & ~1U}});
        }
        // An equation is also its negation. Where no rule tells which to take, it is both.
        Value sign = 0;
        for (const auto [coefficient, x] : plain.addends) sign += coefficient > 0 ? 1 : -1;
        if (sign == 0) sign = plain.limit;
        if (sign >= 0 || plain.relation == Relation::at_most) use(plain);
        if (sign > 0 || plain.relation == Relation::at_most) return;
        for (Comparison::Addend& addend : plain.addends) addend.coefficient *= -1;
        plain.limit *= -1;
        use(plain);
    }

    void find_categories() {
        const std::size_t count = model_.domains.size();
        DisjointSets sets(count);
        std::vector<std::size_t> uses(count), uses_as_name(count);
        ++uses[model_.gain.value_or(View{}).var >> 1];
        for (const Statement& statement : model_.statements) {
            ++uses[statement.enforcement.condition.var >> 1];
            with_plain_sum(statement, [&](const auto& kind) {
                for_each_term(kind, [&](View x) { ++uses[x.var >> 1]; });
                const std::vector<View> names = usable_names(statement, kind);
                for (const View x : names) {
                    ++uses_as_name[x.var >> 1];
                    sets.unite(x.var >> 1, names[0].var >> 1);
                }
            });
        }
        std::map<Var, std::vector<Var>> members;
        for (Var index = 0; index < count; ++index) {
            if (uses_as_name[index] != 0) members[sets.leader_of(index)].push_back(index);
        }
        for (const auto& [leader, its] : members) {
            if (std::ranges::all_of(its,
                                    [&](Var index) { return uses[index] == uses_as_name[index]; }))
                add_category(its);
        }
    }

    void add_category(std::span<const Var> members) {
        constexpr Value most_values = 256;
        Range range{largest_value, -largest_value};
        for (const Var index : members)
            range = {std::min(range.first, min({2 * index})),
                     std::max(range.second, max({2 * index}))};
        if (range.second - range.first >= most_values || is_too_large()) return;
        const Vertex vertex = new_vertex({Part::category});
        for (Value value = range.first; value <= range.second; ++value)
            add_edge(vertex, new_vertex({Part::category_value}), {});
        for (const Var index : members) {
            graph_.categories[index] = {vertex + 1, range};
            add_edge(vertex, index, {});
        }
    }

    // They are variables, all with one sign and offset.
    template <class Kind>
    std::vector<View> usable_names(const Statement& statement, const Kind& kind) const {
        std::vector<View> names = names_in(kind);
        const auto is_usable = [&](View x) {
            return x.var > 1 && x.offset == names[0].offset && (x.var & 1) == (names[0].var & 1);
        };
        if (names.empty() || !std::ranges::all_of(names, is_usable) ||
            !has_small_numbers(model_, statement))
            return {};
        return names;
    }

    std::uint32_t number_of(const Key& key) {
        return numbers_.try_emplace(key, static_cast<std::uint32_t>(numbers_.size())).first->second;
    }
    Vertex new_vertex(const Key& colour) {
        graph_.colours.push_back(number_of(colour));
        return static_cast<Vertex>(graph_.colours.size() - 1);
    }
    void add_edge(Vertex from, Vertex to, const Key& label) {
        const std::uint32_t number = number_of(label);
        entries_.emplace_back(from, LabelledGraph::Neighbour{to, number});
        entries_.emplace_back(to, LabelledGraph::Neighbour{from, number});
    }
    void add_number(Vertex from, Value field, Value number) { add_edge(from, 0, {field, number}); }
    void add_term(Vertex from, Value field, View x) {
        if (is_fixed(x) && !is_categorical(x)) return add_number(from, field, min(x));
        add_edge(from, x.var >> 1, {field, x.offset, x.var & 1});
    }
    // A value that the category lacks is never taken, whatever it is.
    void add_value(Vertex from, View x, Value value) {
        const auto [first, values] = category_of(x);
        const Wide own = (Wide{value} - x.offset) * ((x.var & 1) != 0 ? -1 : 1);
        if (own >= values.first && own <= values.second)
            add_edge(from, first + static_cast<Vertex>(own - values.first), {value_field});
    }
    Vertex new_item(Vertex parent, Value field) {
        const Vertex vertex = new_vertex({Part::item});
        add_edge(parent, vertex, {field});
        return vertex;
    }

    void add_domain(View x) {
        const auto [first, values] = category_of(x);
        graph_.colours[x.var >> 1] =
            number_of(x.var == 0   ? Key{Part::zero}
                      : first != 0 ? Key{Part::variable, 1}
                                   : Key{Part::variable, 0, min(x), max(x)});
        for (Value value = values.first; value <= values.second; ++value) {
            if (value < min(x) || value > max(x)) add_value(x.var >> 1, x, value);
        }
    }

    template <class Kind>
    void add_statement(const Statement& statement, const Kind& kind) {
        const auto [var, bound] = statement.enforcement.condition;
        const Vertex vertex = new_vertex({Part::constraint, as_value(statement.kind.index()),
                                          statement.enforcement.is_reified ? 1 : 0});
        if (!statement.enforcement.is_unconditional())
            add_term(vertex, condition_field, View{var} - bound);
        if (const std::vector<View> names = usable_names(statement, kind);
            !names.empty() && is_categorical(names[0]) && add_with_values(vertex, kind, names[0]))
            return;
        Value field = 0;
        add_fields<requires { Kind::has_unordered_lists; }>(vertex, field, kind);
    }

    template <bool is_unordered, class Object>
    void add_fields(Vertex vertex, Value& field, const Object& object) {
        const auto descend = [&](const auto& part) {
            add_fields<is_unordered>(vertex, field, part);
        };
        if constexpr (std::is_same_v<Object, View>) {
            add_term(vertex, field++, object);
        } else if constexpr (std::is_scalar_v<Object>) {
            add_number(vertex, field++, static_cast<Value>(object));
        } else if constexpr (std::is_same_v<Object, Range>) {
            descend(object.first);
            descend(object.second);
        } else if constexpr (std::is_same_v<Object, std::vector<Comparison::Addend>>) {
            for (const auto [coefficient, x] : object)
                add_edge(vertex, x.var >> 1, {field, x.offset, x.var & 1, coefficient});
            ++field;
        } else if constexpr (is_unordered && std::is_same_v<Object, std::vector<View>>) {
            for (const View x : object) add_term(vertex, field, x);
            ++field;
        } else if constexpr (is_unordered && requires { object.size(); }) {
            for (const auto& each : object) {
                Value own_field = field + 1;
                add_fields<true>(new_item(vertex, field), own_field, each);
            }
            ++field;
        } else if constexpr (requires { object.size(); }) {
            descend(object.size());
            for (const auto& each : object) descend(each);
        } else if constexpr (requires { object.use_count(); }) {
            descend(number_of_contents(object));
        } else if constexpr (requires { *object; }) {
            descend(*object);
        } else {
            for_each_field(object, descend);
        }
    }

    // What is shared has no variables. A custom constraint is like no other.
    template <class Contents>
    std::size_t number_of_contents(const std::shared_ptr<const Contents>& shared) {
        const auto [place, is_new] =
            numbers_by_address_.try_emplace(shared.get(), numbers_by_address_.size());
        if constexpr (!std::is_abstract_v<Contents>) {
            if (!is_new) return place->second;
            std::vector<Value> leaves;
            for_each_leaf(*shared, [&](auto leaf) { leaves.push_back(static_cast<Value>(leaf)); });
            place->second =
                numbers_by_contents_.try_emplace(std::move(leaves), place->second).first->second;
        }
        return place->second;
    }

    // Each is false if the statement names no value. `name` is one of its names.
    bool add_with_values(Vertex vertex, const Comparison& sum, View name) {
        add_number(vertex, 1, static_cast<Value>(sum.relation));
        for (const auto [coefficient, x] : sum.addends) add_term(vertex, 0, x);
        if (sum.addends.size() == 1) add_value(vertex, name, sum.limit);
        return true;
    }
    bool add_with_values(Vertex vertex, const InSet& set, View name) {
        add_term(vertex, 0, {name.var & ~1U});
        for (Value value = min(name); value <= max(name); ++value) {
            const InSet fixed{constant(value), set.ranges, set.is_inside};
            if (fixed.holds(Valuation(zero_))) add_value(vertex, name, value);
        }
        return true;
    }
    bool add_with_values(Vertex vertex, const Element& element, View name) {
        add_term(vertex, 0, name);
        add_term(vertex, 1, element.result);
        for (Value position = 0; const View x : element.items)
            add_pair(vertex, name, position++, x);
        return true;
    }
    bool add_with_values(Vertex vertex, const Cardinality& cardinality, View name) {
        for (const View x : cardinality.variables) add_term(vertex, 0, x);
        for (const auto [value, times] : cardinality.counts) add_pair(vertex, name, value, times);
        return true;
    }
    bool add_with_values(Vertex vertex, const BinPacking& packing, View name) {
        for (const auto [bin, weight] : packing.items)
            add_edge(vertex, bin.var >> 1, {0, 0, 0, weight});
        for (Value bin = 0; const View load : packing.loads) add_pair(vertex, name, bin++, load);
        return true;
    }
    static bool add_with_values(Vertex /*vertex*/, const auto& /*kind*/, View /*name*/) {
        return false;
    }
    void add_pair(Vertex parent, View name, Value value, View x) {
        const Vertex vertex = new_item(parent, 2);
        add_value(vertex, name, value);
        add_term(vertex, 3, x);
    }

    const Formulation& model_;
    std::span<const Value> root_;
    const Assignment zero_{0};
    ModelGraph graph_;
    Lists<LabelledGraph::Neighbour>::Entries entries_;
    std::unordered_map<Key, std::uint32_t, KeyHash> numbers_;  // of colours and labels
    std::map<const void*, std::size_t> numbers_by_address_;
    std::map<std::vector<Value>, std::size_t> numbers_by_contents_;
};

}  // namespace

std::optional<ModelGraph> graph_of(const Formulation& model, std::span<const Value> root) {
    return GraphWriter(model, root).run();
}

}  // namespace bt::cp
