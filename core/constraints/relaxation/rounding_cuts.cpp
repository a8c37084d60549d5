// Cuts that round a sum of rows, and covers of one row.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iterator>
#include <numeric>
#include <utility>

#include "constraints/engine/disjoint_sets.hpp"
#include "constraints/relaxation/cuts.hpp"
#include "constraints/relaxation/row_paths.hpp"
#include "constraints/relaxation/row_sum.hpp"

namespace bt::cp {
namespace {

class Separator {
public:
    explicit Separator(const CutContext& context)
        : program_(context.program),
          bounds_(context.bounds),
          simplex_(context.simplex),
          work_(context.work),
          sum_(program_, work_),
          cut_(program_, work_) {}

    // Gomory's cuts, for the most fractional columns.
    void round_tableau_rows() {
        constexpr std::size_t most_rows = 50;
        std::vector<Nonzero> fractional;
        for (Index column = 0; column < program_.variables.size(); ++column) {
            const double distance = std::abs(std::remainder(simplex_.value(column), 1));
            if (distance > 0.02 && column != program_.gain && simplex_.is_basic(column))
                fractional.push_back({column, distance});
        }
        std::ranges::stable_sort(fractional, std::greater{}, &Nonzero::value);
        fractional.resize(std::min(fractional.size(), most_rows));
        for (const Nonzero column : fractional) {
            const std::span<const Nonzero> multipliers = simplex_.tableau_row(column.index, 1);
            const double scale = RowSum::scale_for(multipliers);
            if (scale < 0x1p20 || scale > 0x1p62) continue;
            aggregate(multipliers, scale);
            round(static_cast<Value>(scale));
        }
    }

    // The sum that bounds the gain, without the gain's own row, has the prices of the basic columns
    // as their coefficients. So each of its unconnected parts, rounded, counts whole items.
    void round_dual_sums() {
        constexpr std::size_t most_parts = 50;
        if (!simplex_.is_basic(program_.gain)) return;
        std::vector<Nonzero> duals;
        for (const Nonzero dual : simplex_.tableau_row(program_.gain, program_.gain_sign)) {
            const std::vector<IntegerRow::Entry>& entries = program_.rows[dual.index].entries;
            if (std::abs(dual.value) > 1e-7 &&
                std::ranges::count(entries, program_.gain, &IntegerRow::Entry::column) == 0)
                duals.push_back(dual);
        }
        for (std::size_t done = 0; const std::vector<Nonzero>& part : connected_parts(duals)) {
            const double scale = RowSum::scale_for(part) / 0x1p10;
            if (scale == 0 || ++done > most_parts) return;
            aggregate(part, scale);
            round_by_coefficients();
        }
    }

    void round_rows(std::span<const Nonzero> multipliers) {
        aggregate(multipliers, 1);
        round_by_coefficients();
    }

    // A cover is a set of a row's terms that cannot all be above their least. It is lifted by the
    // theorem of Balas (1975): a term as heavy as its h heaviest members counts h times.
    void cover(const IntegerRow& row, Value sign, Value side) {
        struct Item {
            Value weight, sign, least;
            Index column;
            double value;
        };
        std::vector<Item> items;
        Value room = sign * side;
        for (const auto [column, coefficient] : row.entries) {
            const Value way = sign * coefficient > 0 ? 1 : -1;
            const Value least = way > 0 ? min(column) : -max(column);
            room -= magnitude(coefficient) * least;
            const double value =
                static_cast<double>(way) * simplex_.value(column) - static_cast<double>(least);
            if (max(column) - min(column) == 1)
                items.push_back({magnitude(coefficient), way, least, column, value});
        }
        work_ += 20 * row.entries.size();
        std::ranges::stable_sort(items, {}, [](const Item& item) {
            return (1 - item.value) / static_cast<double>(item.weight);
        });
        auto end = items.begin();
        while (end != items.end() && room >= 0) room -= end++->weight;
        if (room >= 0 || end == items.begin()) return;
        std::ranges::stable_sort(items.begin(), end, {}, &Item::value);
        std::vector<Value> weights;
        std::vector<bool> is_member(items.size());
        for (std::size_t index = 0; index < static_cast<std::size_t>(end - items.begin());
             ++index) {
            is_member[index] = room + items[index].weight >= 0;
            if (is_member[index]) {
                weights.push_back(items[index].weight);
            } else {
                room += items[index].weight;
            }
        }
        std::ranges::sort(weights, std::greater{});
        std::partial_sum(weights.begin(), weights.end(), weights.begin());
        cut_.clear();
        cut_.limit = std::ssize(weights) - 1;
        for (std::size_t index = 0; index < items.size(); ++index) {
            const Item& item = items[index];
            const Value count =
                is_member[index] ? 1
                                 : std::ranges::upper_bound(weights, item.weight) - weights.begin();
            cut_.add(item.column, Wide{count} * item.sign);
            cut_.limit += Wide{count} * item.least;
        }
        keep_if_violated();
    }

    // The deepest, leaving out any that is nearly parallel to a deeper one.
    std::vector<IntegerRow> best() {
        constexpr std::size_t most_cuts = 50;
        std::ranges::stable_sort(found_, std::greater{}, &Found::depth);
        found_.resize(std::min(found_.size(), 6 * most_cuts));
        std::vector<IntegerRow> cuts;
        std::vector<double> unit(program_.variables.size());
        for (auto next = found_.begin(); next != found_.end() && cuts.size() < most_cuts; ++next) {
            if (next->depth == 0) continue;
            for (const auto [column, coefficient] : next->row.entries)
                unit[column] = static_cast<double>(coefficient) / next->norm;
            for (Found& other : std::span(next + 1, found_.end())) {
                double product = 0;
                for (const auto [column, coefficient] : other.row.entries)
                    product += unit[column] * static_cast<double>(coefficient);
                if (product > 0.9 * other.norm) other.depth = 0;
                work_ += other.row.entries.size() / 2;
            }
            for (const IntegerRow::Entry entry : next->row.entries) unit[entry.column] = 0;
            cuts.push_back(std::move(next->row));
        }
        return cuts;
    }

private:
    struct Found {
        IntegerRow row;
        double norm, depth;
    };

    // coefficient * sign * (side - the row's activity), where the last two are never negative.
    struct Slack {
        Index row;
        Value coefficient, sign, side;
    };

    Value min(Index column) const { return bounds_[column].first; }
    Value max(Index column) const { return bounds_[column].second; }
    bool is_high(Index column) const {
        return 2 * simplex_.value(column) > static_cast<double>(min(column) + max(column));
    }
    Value nearest_bound(Index column) const { return is_high(column) ? max(column) : min(column); }

    // Rows are connected if they share a basic column.
    std::vector<std::vector<Nonzero>> connected_parts(std::span<const Nonzero> rows) const {
        DisjointSets sets(rows.size());
        std::vector<Index> first_rows(program_.variables.size(), no_index);
        for (Index place = 0; place < rows.size(); ++place) {
            for (const auto [column, coefficient] : program_.rows[rows[place].index].entries) {
                if (!simplex_.is_basic(column)) continue;
                if (first_rows[column] == no_index) first_rows[column] = place;
                sets.unite(place, first_rows[column]);
            }
            work_ += program_.rows[rows[place].index].entries.size();
        }
        std::vector<std::vector<Nonzero>> parts(rows.size());
        for (Index place = 0; place < rows.size(); ++place)
            parts[sets.leader_of(place)].push_back(rows[place]);
        std::erase_if(parts, [](const auto& part) { return part.size() < 2; });
        return parts;
    }

    // By those of a few columns that are between their bounds, by the largest, and by halves.
    void round_by_coefficients() {
        constexpr std::size_t most_divisors = 4;
        std::vector<Value> divisors;
        Value largest = 0;
        for (const Index column : sum_.columns()) {
            const Wide size = magnitude(sum_[column]);
            if (size <= 1 || size > Wide{1} << 60 || min(column) == max(column)) continue;
            largest = std::max(largest, static_cast<Value>(size));
            const double distance =
                std::abs(simplex_.value(column) - static_cast<double>(nearest_bound(column)));
            if (distance > 0.01 && divisors.size() < most_divisors &&
                std::ranges::count(divisors, size) == 0)
                divisors.push_back(static_cast<Value>(size));
        }
        if (divisors.empty()) return;
        if (std::ranges::count(divisors, largest) == 0) divisors.push_back(largest);
        for (const Value divisor : divisors) {
            round(divisor);
            if (divisor > 3) round(divisor / 2);
        }
    }

    void aggregate(std::span<const Nonzero> multipliers, double scale) {
        sum_.clear();
        slacks_.clear();
        for (const auto [index, value] : multipliers) {
            const IntegerRow& row = program_.rows[index];
            const auto factor = static_cast<Value>(std::llround(value * scale));
            const bool is_most = !row.least || (row.most && simplex_.is_at_most(index));
            const Value sign = is_most ? 1 : -1, side = is_most ? *row.most : *row.least;
            sum_.add_row(index, factor, side);
            if (row.least != row.most) slacks_.push_back({index, factor * sign, sign, side});
        }
    }

    // Mixed-integer rounding (Marchand and Wolsey, 2001). The sum is an equation in integers that
    // are not negative: each column's distance from its nearest bound, and each row's slack.
    void round(Value divisor) {
        Wide limit = sum_.limit;
        for (const Index column : sum_.columns()) limit -= sum_[column] * nearest_bound(column);
        const Wide remainder = limit - floor_quotient<Wide>(limit, divisor) * divisor;
        // A large divisor comes of multipliers that were rounded, so a small remainder is noise.
        const Value margin = divisor < 1 << 20 ? 1 : divisor / 100;
        if (remainder < margin || remainder > divisor - margin) return;
        const auto rounded = [&](Wide number) {
            const Wide quotient = floor_quotient<Wide>(number, divisor);
            return quotient * (divisor - remainder) +
                   std::max<Wide>(number - quotient * divisor - remainder, 0);
        };
        cut_.clear();
        cut_.limit = rounded(limit);
        for (const Index column : sum_.columns()) {
            const Wide coefficient =
                is_high(column) ? -rounded(-sum_[column]) : rounded(sum_[column]);
            cut_.add(column, coefficient);
            cut_.limit += coefficient * nearest_bound(column);
        }
        for (const auto [row, coefficient, sign, side] : slacks_) {
            const auto factor = static_cast<Value>(-sign * rounded(coefficient));
            if (factor != 0) cut_.add_row(row, factor, side);
        }
        work_ += 15 * sum_.columns().size();
        keep_if_violated();
    }

    // Scales the cut down to small coefficients, and pays for their rounding from the bounds.
    void keep_if_violated() {
        constexpr Value largest_coefficient = 720'720;  // simple ratios stay exact
        Wide largest = 0;
        for (const Index column : cut_.columns()) {
            if (min(column) != max(column)) largest = std::max(largest, magnitude(cut_[column]));
        }
        const Wide divisor = std::max<Wide>(largest / largest_coefficient, 1);
        IntegerRow row;
        Wide limit = cut_.limit, size = 0;
        double activity = 0, squares = 0;
        for (const Index column : cut_.columns()) {
            const Wide kept = min(column) == max(column)
                                  ? 0
                                  : floor_quotient(cut_[column] + divisor / 2, divisor);
            const Wide rest = cut_[column] - kept * divisor;
            limit -= rest * (rest > 0 ? min(column) : max(column));
            if (kept == 0) continue;
            row.entries.push_back({column, static_cast<Value>(kept)});
            size += magnitude(kept) * std::max(-min(column), max(column));
            activity += static_cast<double>(kept) * simplex_.value(column);
            squares += static_cast<double>(kept * kept);
        }
        work_ += 15 * cut_.columns().size();
        limit = floor_quotient(limit, divisor);
        // A dense cut slows every pivot, and lengthens every reason.
        if (row.entries.empty() || row.entries.size() > 100 + program_.variables.size() / 32)
            return;
        if (size > LinearProgram::largest_activity || magnitude(limit) > size) return;
        const double norm = std::sqrt(squares);
        const double depth = (activity - static_cast<double>(limit)) / norm;
        row.most = static_cast<Value>(limit);
        if (depth > 1e-3) found_.push_back({std::move(row), norm, depth});
    }

    const LinearProgram& program_;
    std::span<const Range> bounds_;
    DualSimplex& simplex_;
    std::uint64_t& work_;
    RowSum sum_, cut_;
    std::vector<Slack> slacks_;
    std::vector<Found> found_;
};

}  // namespace

void find_path_cuts(const CutContext& context, std::vector<IntegerRow>& cuts) {
    Separator separator(context);
    for_each_row_path(context, [&](std::span<const Nonzero> rows) { separator.round_rows(rows); });
    std::ranges::move(separator.best(), std::back_inserter(cuts));
}

void find_rounding_cuts(const CutContext& context, std::vector<IntegerRow>& cuts) {
    const auto& [program, bounds, simplex, implications, work] = context;
    Separator separator(context);
    separator.round_tableau_rows();
    separator.round_dual_sums();
    for (Index index = 0; index < program.rows.size(); ++index) {
        const IntegerRow& row = program.rows[index];
        const auto is_heavy = [](IntegerRow::Entry entry) {
            return magnitude(entry.coefficient) > 1;
        };
        if (!simplex.is_tight(index) || std::ranges::none_of(row.entries, is_heavy)) continue;
        if (row.most) separator.cover(row, 1, *row.most);
        if (row.least) separator.cover(row, -1, *row.least);
        separator.round_rows(std::array{Nonzero{index, 1}});
    }
    std::ranges::move(separator.best(), std::back_inserter(cuts));
}

}  // namespace bt::cp
