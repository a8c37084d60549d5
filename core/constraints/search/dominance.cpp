#include "constraints/search/dominance.hpp"

#include <algorithm>
#include <array>
#include <bt/stop.hpp>
#include <utility>

#include "constraints/model/statements.hpp"
#include "constraints/search/local/linear_form.hpp"

namespace bt::cp {
namespace {

// The model as sums that must not grow. The cost is one of them.
class Dominance {
public:
    Dominance(const Formulation& model, const Store& root, std::span<const View> held)
        : root_(root), is_held_(2 * model.domains.size()) {
        hold_both_ways(0);
        for (const View x : held) hold_both_ways(x.var);
        const Statement* definition = definition_of_gain(model);
        for (std::size_t done = 0; const Statement& statement : model.statements) {
            if (++done % 4096 == 0) throw_if_stopped();
            if (&statement == definition ? read_cost(statement, *model.gain) : read(statement))
                continue;
            for_each_variable(statement, [&](Var var) { hold_both_ways(var); });
        }
        add_row({{1, model.gain->var ^ 1}});
        hold_both_ways(model.gain->var);
        columns_ = {model.domains.size(), std::exchange(entries_, {})};
    }

    Lists<Literal> clauses() {
        Lists<Literal> found;
        for (Var var = 2; var < is_held_.size(); var += 2) {
            if (!is_open(var)) continue;
            const std::span<const Entry> column = columns_[var >> 1];
            if (!is_held_[var ^ 1] && std::ranges::none_of(column, is_negative)) {
                found.push_back(std::array{View{var} <= root_.min({var})});
            } else if (!is_held_[var] && std::ranges::all_of(column, is_negative)) {
                found.push_back(std::array{View{var} >= root_.max({var})});
            } else {
                continue;
            }
            hold_both_ways(var);
        }
        for (Var var = 2; var < is_held_.size() && work_ < most_work; var += 2) {
            if (is_open(var) && !is_held_[var ^ 1]) add_betters(var, found);
        }
        return found;
    }

private:
    static constexpr std::uint64_t most_work = 10'000'000;
    struct Entry {
        std::uint32_t row;
        Value coefficient;
    };
    static bool is_negative(Entry entry) { return entry.coefficient < 0; }

    // A bound that is far off may be bt's own, and no answer should lie there for no reason.
    bool is_open(Var var) const {
        return !root_.is_fixed({var}) && std::max(-root_.min({var}), root_.max({var})) < 1 << 30;
    }
    void hold_both_ways(Var var) { is_held_[var] = is_held_[var ^ 1] = true; }

    // The one statement that has the gain, if there is just one.
    static const Statement* definition_of_gain(const Formulation& model) {
        const Statement* found = nullptr;
        std::size_t uses = 0;
        for (const Statement& statement : model.statements) {
            for_each_variable(statement, [&](Var var) {
                if (var >> 1 != model.gain->var >> 1) return;
                ++uses;
                found = &statement;
            });
        }
        return uses == 1 ? found : nullptr;
    }

    // The gain follows its terms, if it has room for the most that they can give.
    bool read_cost(const Statement& statement, View gain) {
        return for_each_form(statement, root_, [&](LinearForm form) {
            if (std::ranges::count(form.terms, gain.var, &Term::var) == 0 &&
                form.relation == Relation::equal)
                form.change_signs();
            const auto own = std::ranges::find(form.terms, gain.var, &Term::var);
            if (form.relation != Relation::equal || form.condition != always ||
                own == form.terms.end() || own->coefficient != 1 ||
                form.limit - form.range_in(root_).first > root_.max(gain) - root_.min(gain))
                return read(form);
            form.terms.erase(own);
            add_row(form.terms);
        });
    }

    bool read(const Statement& statement) {
        // The root has seen to a domain with no holes.
        if (const auto* set = std::get_if<InSet>(&statement.kind))
            return set->is_inside && set->ranges.size() == 1 &&
                   statement.enforcement.is_unconditional();
        return for_each_form(statement, root_, [&](const LinearForm& form) { read(form); });
    }
    void read(LinearForm form) {
        is_held_[form.condition.var] = true;
        if (form.relation == Relation::not_equal) {
            for (const Term term : form.terms) hold_both_ways(term.var);
            return;
        }
        add_row(form.terms);
        form.change_signs();
        if (form.relation == Relation::equal) add_row(form.terms);
    }

    void add_row(const std::vector<Term>& terms) {
        const auto row = static_cast<std::uint32_t>(rows_.size());
        std::vector<Var> variables;
        for (const auto [coefficient, var] : terms) {
            variables.push_back(var & ~1U);
            entries_.emplace_back(var >> 1,
                                  Entry{row, (var & 1) != 0 ? -coefficient : coefficient});
        }
        std::ranges::sort(variables);
        for (std::size_t place = 1; place < variables.size(); ++place) {
            if (variables[place] == variables[place - 1]) hold_both_ways(variables[place]);
        }
        rows_.push_back(variables);
    }

    // A better variable is in each row that this one helps. Of two that are alike, it is the first.
    void add_betters(Var worse, Lists<Literal>& found) {
        constexpr std::size_t most_betters = 3;
        std::span<const Var> candidates;
        for (const Entry entry : columns_[worse >> 1]) {
            if (is_negative(entry) &&
                (candidates.empty() || rows_[entry.row].size() < candidates.size()))
                candidates = rows_[entry.row];
        }
        const std::size_t last = found.size() + most_betters;
        for (const Var other : candidates) {
            ++work_;
            if (other == worse || is_held_[other] || !is_open(other) || !is_as_good(other, worse) ||
                (other > worse && is_as_good(worse, other)))
                continue;
            found.push_back(
                std::array{View{worse} <= root_.min({worse}), View{other} >= root_.max({other})});
            if (found.size() == last) return;
        }
    }

    bool is_as_good(Var one, Var other) {
        const std::span<const Entry> its = columns_[one >> 1], theirs = columns_[other >> 1];
        for (auto a = its.begin(), b = theirs.begin(); a != its.end() || b != theirs.end();
             ++work_) {
            const std::uint32_t row = std::min(a != its.end() ? a->row : UINT32_MAX,
                                               b != theirs.end() ? b->row : UINT32_MAX);
            const auto take = [row](auto& at, auto end) -> Value {
                if (at == end || at->row != row) return 0;
                return (at++)->coefficient;
            };
            if (take(a, its.end()) > take(b, theirs.end())) return false;
        }
        return true;
    }

    const Store& root_;
    std::vector<bool> is_held_;  // by signed variable: to raise it may break what is no row
    Lists<Var> rows_;
    Lists<Entry>::Entries entries_;
    Lists<Entry> columns_;  // by variable
    std::uint64_t work_ = 0;
};

}  // namespace

Lists<Literal> dominance_clauses(const Formulation& model, const Store& root,
                                 std::span<const View> held) {
    return Dominance(model, root, held).clauses();
}

}  // namespace bt::cp
