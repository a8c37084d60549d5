// Along a path of balance equations, such as the periods of a stock, the demand must be met by what
// flows in. An inflow that needs a set-up can count as the set-up times the demand from there on
// (Van Roy and Wolsey, 1985).
#include <algorithm>
#include <cmath>
#include <map>

#include "constraints/relaxation/cuts.hpp"
#include "constraints/relaxation/row_sum.hpp"

namespace bt::cp {
namespace {

// Each column counts from its least value. The first rows of a path add up to an equation, in which
// the columns with a positive coefficient are the inflows, and the constant is the demand.
class FixedChargeSeparator {
public:
    explicit FixedChargeSeparator(const CutContext& context)
        : context_(context),
          sum_(context.program, context.work),
          set_ups_(context.bounds.size(), no_index) {
        for (Index side = 0; side < 2 * set_ups_.size(); ++side) {
            if (max(side / 2) - min(side / 2) != 1) continue;
            for (const auto [column, sign, most] : context.implications.of(side)) {
                Index& known = set_ups_[column];
                if (sign > 0 && most <= min(column) && max(column) - min(column) > 1 &&
                    (known == no_index || truth_of_side(side ^ 1) < truth_of_side(known)))
                    known = side ^ 1;
            }
            context.work += 1 + context.implications.of(side).size();
        }
        Lists<Use>::Entries entries;
        for (Index index = 0; index < context.program.first_cut; ++index) {
            const IntegerRow& row = context.program.rows[index];
            if (row.least != row.most || row.entries.size() > 20) continue;
            for (const auto [column, coefficient] : row.entries)
                entries.emplace_back(column, Use{index, coefficient});
        }
        context.work += context.program.first_cut + 4 * entries.size();
        equations_ = {set_ups_.size(), entries};
    }

    void separate(std::vector<IntegerRow>& cuts) {
        constexpr std::uint64_t most_work = 1'000'000;
        const std::uint64_t last_work = context_.work + most_work;
        for (Index column = 0; column < set_ups_.size() && context_.work < last_work; ++column) {
            if (set_ups_[column] == no_index || excess(column) < 1e-4) continue;
            for (const auto [row, coefficient] : equations_[column])
                follow(row, coefficient > 0 ? 1 : -1, cuts);
        }
    }

private:
    struct Use {
        Index row;
        Value coefficient;
    };
    struct Inflow {
        Value coefficient;     // its greatest so far
        Value earlier_demand;  // the greatest before it was an inflow
    };
    static constexpr Value largest = 1 << 20;

    Value min(Index column) const { return context_.bounds[column].first; }
    Value max(Index column) const { return context_.bounds[column].second; }
    double excess(Index column) const {
        return context_.simplex.value(column) - static_cast<double>(min(column));
    }
    double truth_of_side(Index side) const {
        return side % 2 == 0 ? excess(side / 2) : 1 - excess(side / 2);
    }

    // It adds the most violated cut on the way.
    void follow(Index row, Value factor, std::vector<IntegerRow>& cuts) {
        constexpr std::size_t most_rows = 12;
        std::vector<Index> path;
        std::map<Index, Inflow> inflows;
        std::pair<double, IntegerRow> best{0.01, {}};
        Value demand = 0;
        sum_.clear();
        while (row != no_index && path.size() < most_rows) {
            sum_.add_row(path.emplace_back(row), factor, *context_.program.rows[row].most);
            Wide constant = sum_.limit;
            for (const Index column : sum_.columns()) {
                if (magnitude(sum_[column]) > largest) return;
                constant -= sum_[column] * min(column);
                if (sum_[column] <= 0 || min(column) == max(column)) continue;
                Inflow& inflow = inflows.try_emplace(column, Inflow{0, demand}).first->second;
                inflow.coefficient = std::max(inflow.coefficient, static_cast<Value>(sum_[column]));
            }
            if (magnitude(constant) > Wide{largest} * 1024) return;
            demand = std::max(demand, static_cast<Value>(constant));
            if (auto cut = cut_of(inflows, demand); cut.first > best.first) best = std::move(cut);
            context_.work += 30 * sum_.columns().size();
            std::tie(row, factor) = next_after(path);
        }
        if (!best.second.entries.empty()) cuts.push_back(std::move(best.second));
    }

    // The row into which the most flows out.
    std::pair<Index, Value> next_after(const std::vector<Index>& path) const {
        std::pair<Index, Value> next{no_index, 0};
        double most = 1e-4;
        for (const Index column : sum_.columns()) {
            const double flow = -static_cast<double>(sum_[column]) * excess(column);
            for (const auto [row, coefficient] : equations_[column]) {
                if (flow <= most || sum_[column] % coefficient != 0 ||
                    std::ranges::count(path, row) != 0)
                    continue;
                next = {row, static_cast<Value>(-sum_[column] / coefficient)};
                most = flow;
            }
        }
        return next;
    }

    // Of the inflows that count by their set-ups, take the first that is set up. The others before
    // it meet the earlier demand, and it makes up the rest. The violation is a part of the demand.
    std::pair<double, IntegerRow> cut_of(const std::map<Index, Inflow>& inflows,
                                         Value demand) const {
        std::map<Index, Value> sum;
        Wide least = demand, size = 0;
        double activity = 0;
        for (const auto& [column, inflow] : inflows) {
            const Index side = set_ups_[column];
            const Value rest = demand - inflow.earlier_demand;
            const double own = static_cast<double>(inflow.coefficient) * excess(column);
            const bool is_by_set_up =
                side != no_index && static_cast<double>(rest) * truth_of_side(side) <= own;
            activity += is_by_set_up ? static_cast<double>(rest) * truth_of_side(side) : own;
            const Index counted = is_by_set_up ? side / 2 : column;
            const Value coefficient = !is_by_set_up   ? inflow.coefficient
                                      : side % 2 == 0 ? rest
                                                      : -rest;
            sum[counted] += coefficient;
            least += Wide{coefficient} * (coefficient > 0 ? min(counted) : max(counted));
            size += Wide{magnitude(coefficient)} * std::max(-min(counted), max(counted));
        }
        if (demand == 0 || size > LinearProgram::largest_activity) return {};
        IntegerRow row{{}, static_cast<Value>(least), std::nullopt};
        for (const auto& [column, coefficient] : sum) {
            if (coefficient != 0) row.entries.push_back({column, coefficient});
        }
        return {1 - activity / static_cast<double>(demand), std::move(row)};
    }

    const CutContext& context_;
    RowSum sum_;
    std::vector<Index> set_ups_;  // by column: a side that holds if it is above its least
    Lists<Use> equations_;        // by column: the short ones
};

}  // namespace

void find_fixed_charge_cuts(const CutContext& context, std::vector<IntegerRow>& cuts) {
    FixedChargeSeparator(context).separate(cuts);
}

}  // namespace bt::cp
