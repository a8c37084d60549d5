// Seeded formulations that are made as a modelling language makes them: of definitions that build
// on each other, and of the shapes that the reductions look for.
#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "constraints/model/formulation.hpp"

namespace bt::cp::testing {

class RandomFormulation {
public:
    Formulation model;

    explicit RandomFormulation(std::uint64_t seed) : random_(seed) {
        for (Value left = 1 + below(3); left != 0; --left) new_integer(below(3) - 1, 1 + below(3));
        for (Value left = 1 + below(4); left != 0; --left) new_boolean();
        for (Value left = 2 + below(7); left != 0; --left) add_shape(below(17));
        model.gain = below(4) == 0 ? boolean() : integer();
        if (below(3) == 0) model.phases.push_back({{boolean()}, Pick::in_order, Try::min});
        if (below(3) == 0) std::ranges::shuffle(model.statements, random_);
    }

private:
    Value below(Value end) { return static_cast<Value>(random_() % static_cast<unsigned>(end)); }
    // The later ones are likelier.
    View one_of(const std::vector<View>& list) {
        return list[as_index(std::max(below(std::ssize(list)), below(std::ssize(list))))];
    }
    View integer() {
        if (below(12) == 0) return constant(below(3));
        const View x = below(8) == 0 ? boolean() : one_of(integers_);
        return below(4) == 0 ? -x + below(3) : x;
    }
    View boolean() {
        if (below(25) == 0) return constant(below(2));
        return below(3) == 0 ? -one_of(booleans_) + 1 : one_of(booleans_);
    }
    std::vector<View> booleans(Value count) {
        std::vector<View> list(as_index(count));
        for (View& b : list) b = boolean();
        return list;
    }
    View new_integer(Value least, Value steps) {
        return integers_.emplace_back(
            model.add_variable({least, least + steps}, Model::Role::auxiliary));
    }
    View new_result() { return new_integer(-below(7), 4 + below(12)); }
    // An alias can leave a Boolean with any two values.
    View new_boolean() {
        const Value least = below(5) == 0 ? below(5) - 2 : 0;
        return booleans_.emplace_back(
            model.add_variable({least, least + 1}, Model::Role::decision) - least);
    }
    void add(AnyKind kind, Literal condition = always, bool is_reified = false) {
        model.statements.push_back({std::move(kind), {condition, is_reified}});
    }

    Comparison comparison() {
        Comparison sum{{}, static_cast<Relation>(below(3)), below(5) - 1};
        const bool is_of_booleans = below(3) == 0;
        for (Value left = 1 + below(3); left != 0; --left)
            sum.addends.push_back({below(2) == 0 ? 2 * below(2) - 1 : below(7) - 3,
                                   is_of_booleans ? boolean() : integer()});
        return sum;
    }
    AnyKind condition() {
        const Value kind = below(8), first = below(4) - 1;
        if (kind < 4) return comparison();
        if (kind < 6) return AnyOrAll{booleans(1 + below(3)), kind == 4};
        InSet set{integer(), {{first, first + below(2)}}, below(2) == 0};
        if (kind == 7) set.ranges.emplace_back(first + 3, first + 3 + below(3));
        return set;
    }
    AnyKind function() {
        const View x = integer(), y = integer();
        const Value kind = below(8);
        std::vector<View> items(as_index(2 + below(4)));
        for (View& item : items) item = kind < 3 ? constant(below(6) - 1) : integer();
        if (kind < 4) return Element{{}, x + below(2), items};
        if (kind < 6) return Maximum{{}, {x, y}};
        if (kind < 7) return Product{{}, x, y};
        return Division{{}, x, y, below(2) == 0};
    }
    void define(AnyKind kind) {
        std::visit(
            [&](auto& own) {
                if constexpr (requires { own.result = View{}; }) {
                    own.result = below(4) == 0 ? -new_result() + 1 : new_result();
                    add(own);
                } else {
                    add(own, below(4) == 0 ? new_boolean() <= 0 : new_boolean() >= 1, true);
                }
            },
            kind);
    }
    void define_sum(Comparison sum) {
        sum.relation = Relation::equal;
        sum.addends.insert(sum.addends.begin() + below(2), {2 * below(2) - 1, new_result()});
        add(std::move(sum));
    }

    void add_halves() {
        const bool are_cases = below(3) == 0;
        Comparison sum =
            are_cases ? Comparison{{{1, integer()}}, Relation::equal, 1} : comparison();
        const Literal own = boolean() >= 1;
        add(sum, own);
        if (are_cases) sum.limit = below(4) - 1;
        if (!are_cases && below(4) != 0) sum.negate();
        add(sum, below(4) != 0 ? ~own : boolean() >= 1, below(5) == 0);
    }
    void add_encoding() {
        const std::vector<View> members{new_boolean(), -new_boolean() + 1, boolean()};
        Comparison count{{}, below(2) == 0 ? Relation::equal : Relation::at_most, 1}, value{};
        for (const View b : members) {
            count.addends.push_back({1, b});
            if (value.addends.size() < 2 || below(3) != 0)
                value.addends.push_back({below(7) - 3, below(4) == 0 ? -b : b});
        }
        below(2) == 0 ? add(count) : add(AtMostOne{members, below(2) == 0});
        define_sum(value);
    }
    void add_two_values() {
        const Value least = below(3) - 1, most = least + 2 + below(3);
        const View x = new_integer(least, most - least);
        add(InSet{x, {{least, least}, {most, most}}, true});
        for (Value left = below(3); left != 0; --left)
            define(Comparison{
                {{1, x}}, static_cast<Relation>(below(3)), below(2) == 0 ? least : most});
    }
    void add_clique() {
        const std::vector<View> members{new_boolean(), boolean(), -new_boolean() + 1, boolean()};
        for (std::size_t place = 0; place < members.size(); ++place) {
            for (const View other : std::span(members).first(place)) {
                if (below(8) != 0) add(AnyOrAll{{-members[place] + 1, -other + 1}, true});
            }
        }
    }

    void add_shape(Value shape) {
        if (shape < 5) {
            const AnyKind kind = shape < 3 ? condition() : function();
            for (Value left = below(5) == 0 ? 2 : 1; left != 0; --left) define(kind);
        } else if (shape < 7) {
            define_sum(shape == 5 ? comparison() : Comparison{{{below(7) - 3, integer()}}, {}, 1});
        } else if (shape < 10) {
            for (Value left = 1 + below(3); left != 0; --left)
                add(AnyOrAll{booleans(2 + below(2)), true});
        } else if (shape < 12) {
            add(condition(), shape == 10 ? always : boolean() >= 1, below(5) == 0);
        } else if (shape == 12) {
            Comparison sum = comparison();
            add(sum);
            sum.limit += below(3) - 1;
            below(2) == 0 ? add(sum) : add(AllDifferentExcept{{integer(), integer()}, {{0, 0}}});
        } else if (shape == 16) {
            add_two_values();
        } else {
            shape == 13 ? add_halves() : shape == 14 ? add_encoding() : add_clique();
        }
    }

    std::mt19937_64 random_;
    std::vector<View> integers_, booleans_;
};

}  // namespace bt::cp::testing
