// Finds statements that say the same of the same variables. Two definitions make their variables
// equal, two opposite halves make one reification, and of two inequalities the tighter stays.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "constraints/model/hashing.hpp"
#include "constraints/model/statements.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {
namespace {

class Duplicates {
public:
    explicit Duplicates(PresolvedModel& model)
        : model_(model), is_erased_(model.statements.size()) {
        known_.reserve(is_erased_.size());
    }

    std::size_t run() {
        for (; number_ < is_erased_.size(); ++number_) {
            Statement& statement = model_.statements[number_];
            if (!has_small_numbers(model_, statement)) continue;
            if (result_of(statement) != nullptr) {
                read_function(statement);
            } else if (statement.enforcement.is_unconditional()) {
                read_constraint(statement);
            } else if (is_open(model_, statement.enforcement.condition)) {
                read_conditional(statement);
            }
        }
        erase_statements(model_, is_erased_);
        return found_;
    }

private:
    using Key = std::vector<Value>;
    enum Role : std::uint8_t { function, constraint, conditional };
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            WordHash hash;
            for (const Value value : key) hash.value = 1'000'003 * hash.value + as_index(value);
            hash.add(0);
            return hash.value;
        }
    };
    struct Known {
        std::size_t number;
        View output;  // the result, or a Boolean that is 1 if the key's constraint holds
        bool is_negated;
    };

    // The first statement with this key. It is null if that is this one.
    const Known* first_of(Role role, const AnyKind& kind, View output = {},
                          bool is_negated = false) {
        key_.assign({role, as_value(kind.index())});
        for_each_leaf(kind, [&]<class Leaf>(const Leaf& leaf) {
            if constexpr (std::is_same_v<Leaf, View>) {
                key_.insert(key_.end(), {leaf.var == 1 ? 0 : Value{leaf.var}, leaf.offset});
            } else {
                key_.push_back(static_cast<Value>(leaf));
            }
        });
        const auto [place, is_new] = known_.try_emplace(key_, Known{number_, output, is_negated});
        return is_new ? nullptr : &place->second;
    }

    void equate(Statement& statement, View x, View y) {
        statement = equating(x, y, statement.source);
        ++found_;
    }
    void erase(std::size_t number) {
        is_erased_[number] = true;
        ++found_;
    }

    void read_function(Statement& statement) {
        const auto order = [](View x) { return std::pair(x.var, x.offset); };
        AnyKind kind = statement.kind;
        View result = *result_of(statement);
        std::visit(
            [&]<class Kind>(Kind& own) {
                if constexpr (requires { own.result = View{}; }) own.result = {};
                if constexpr (std::is_same_v<Kind, Product>) {
                    if (order(own.y) < order(own.x)) std::swap(own.x, own.y);
                } else if constexpr (std::is_same_v<Kind, Maximum> ||
                                     std::is_same_v<Kind, Element>) {
                    if (std::is_same_v<Kind, Maximum>) std::ranges::sort(own.items, {}, order);
                    const Value shift = own.items.empty() ? 0 : own.items.front().offset;
                    for (View& item : own.items) item = item - shift;
                    result = result - shift;
                }
            },
            kind);
        if (const Known* first = first_of(function, kind, result))
            equate(statement, result, first->output);
    }

    void read_constraint(Statement& statement) {
        auto* sum = std::get_if<Comparison>(&statement.kind);
        if (sum == nullptr) return;
        const bool is_inequality = sum->relation == Relation::at_most;
        Comparison left = *sum;
        if (is_inequality) left.limit = 0;
        const Known* first = first_of(constraint, left);
        if (first == nullptr) return;
        Statement& other = model_.statements[first->number];
        Value& limit = std::get<Comparison>(other.kind).limit;
        limit = std::min(limit, sum->limit);
        other.enforcement.by_values |= statement.enforcement.by_values;
        erase(number_);
    }

    // Of a constraint and its negation, this says which is not the key.
    static bool is_negation(const Comparison& sum) {
        return sum.relation == Relation::at_most
                   ? !sum.addends.empty() && sum.addends[0].coefficient < 0
                   : sum.relation == Relation::not_equal;
    }
    static bool is_negation(const AnyOrAll& gate) { return !gate.is_any; }
    static bool is_negation(const InSet& set) { return !set.is_inside; }

    static AnyKind as_key(InSet set) {
        if (set.ranges.size() != 1 || set.ranges[0].first != set.ranges[0].second ||
            magnitude(Wide{set.ranges[0].first}) > largest_value)
            return set;
        const Value value = set.ranges[0].first - set.x.offset;
        return Comparison{
            {{1, {set.x.var & ~1U}}}, Relation::equal, (set.x.var & 1) != 0 ? -value : value};
    }
    static AnyKind as_key(auto kind) { return kind; }

    void read_conditional(Statement& statement) {
        const Known* first = nullptr;
        bool is_negated = false;
        View output = indicator_of(statement.enforcement.condition);
        std::visit(
            [&]<class Kind>(const Kind& kind) {
                if constexpr (requires { is_negation(kind); }) {
                    Kind key = kind;
                    is_negated = is_negation(kind);
                    if (is_negated) {
                        key.negate();
                        output = -output + 1;
                    }
                    first = first_of(conditional, as_key(std::move(key)), output, is_negated);
                }
            },
            statement.kind);
        if (first == nullptr) return;
        Enforcement& earlier = model_.statements[first->number].enforcement;
        if (first->output == output) {
            earlier.is_reified |=
                statement.enforcement.is_reified || first->is_negated != is_negated;
            erase(number_);
        } else if (earlier.is_reified && statement.enforcement.is_reified) {
            equate(statement, output, first->output);
        }
    }

    PresolvedModel& model_;
    std::unordered_map<Key, Known, KeyHash> known_;
    Key key_;
    std::vector<bool> is_erased_;
    std::size_t number_ = 0, found_ = 0;
};

}  // namespace

std::size_t merge_duplicates(PresolvedModel& model) { return Duplicates(model).run(); }

}  // namespace bt::cp
