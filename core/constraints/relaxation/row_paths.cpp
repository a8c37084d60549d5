#include "constraints/relaxation/row_paths.hpp"

#include <algorithm>
#include <cmath>

#include "constraints/relaxation/row_sum.hpp"

namespace bt::cp {
namespace {

class RowPaths {
public:
    explicit RowPaths(const CutContext& context)
        : context_(context),
          sum_(context.program, context.work),
          substitutes_(context.bounds.size()) {
        for (Index column = 0; column < substitutes_.size(); ++column) {
            const auto [least, most] = context.bounds[column];
            const double value = context.simplex.value(column);
            substitutes_[column].distance =
                std::min(value - static_cast<double>(least), static_cast<double>(most) - value);
        }
        Lists<Use>::Entries entries;
        for (Index row = 0; row < context.program.first_cut; ++row) read(row, entries);
        uses_ = {substitutes_.size(), entries};
    }

    void visit_all(const std::function<void(std::span<const Nonzero>)>& visit) {
        constexpr std::size_t most_rows = 6;
        constexpr std::uint64_t most_work = 1'000'000;
        const std::uint64_t last_work = context_.work + most_work;
        for (std::size_t done = 0; done < starts_.size() && context_.work < last_work; ++done) {
            path_.clear();
            sum_.clear();
            // Each round begins somewhere else, in case its work runs out.
            append(starts_[(done + last_work) % starts_.size()], 1);
            do {
                std::vector<Nonzero> rows = path_;
                for (const Index column : sum_.columns()) {
                    const Use& bound = substitutes_[column].bound;
                    if (const Value factor = factor_to_cancel(column, bound))
                        rows.push_back({bound.row, static_cast<double>(factor)});
                }
                if (rows.size() > 1) visit(rows);
            } while (path_.size() < most_rows && extend());
        }
    }

private:
    struct Use {
        Index row = no_index;
        Value coefficient = 0;
    };
    struct Substitute {
        Use bound;            // the variable bound, if one is as near as the column's own bounds
        double distance = 0;  // to the nearest
    };

    bool is_wide(Index column) const {
        return context_.bounds[column].second - context_.bounds[column].first > 1;
    }

    void read(Index index, Lists<Use>::Entries& entries) {
        constexpr std::size_t longest_row = 200;
        const IntegerRow& row = context_.program.rows[index];
        context_.work += 4 + 2 * row.entries.size();
        double activity = 0;
        std::size_t wide = 0;
        for (const auto [column, coefficient] : row.entries) {
            if (column == context_.program.gain) return;
            activity += static_cast<double>(coefficient) * context_.simplex.value(column);
            wide += is_wide(column) ? 1U : 0U;
        }
        if (wide == 0 || row.entries.size() > longest_row) return;
        const double slack =
            std::min(row.most ? static_cast<double>(*row.most) - activity : HUGE_VAL,
                     row.least ? activity - static_cast<double>(*row.least) : HUGE_VAL);
        const bool is_bound = wide == 1 && row.entries.size() == 2;
        if (!is_bound && slack > 1e-4) return;
        if (!is_bound) starts_.push_back(index);
        for (const auto [column, coefficient] : row.entries) {
            if (!is_wide(column)) continue;
            const double distance = slack / static_cast<double>(magnitude(coefficient));
            if (!is_bound) {
                entries.emplace_back(column, Use{index, coefficient});
            } else if (distance <= substitutes_[column].distance + 1e-6) {
                substitutes_[column] = {{index, coefficient}, distance};
            }
        }
    }

    // 0 if there is no small whole one.
    Value factor_to_cancel(Index column, const Use& use) const {
        const bool is_possible = use.row != no_index && magnitude(sum_[column]) < 1 << 30 &&
                                 sum_[column] % use.coefficient == 0;
        return is_possible ? static_cast<Value>(-sum_[column] / use.coefficient) : 0;
    }

    void append(Index row, Value factor) {
        path_.push_back({row, static_cast<double>(factor)});
        sum_.add_row(row, factor, 0);
    }

    // By the shortest row that cancels the column which is furthest from its bounds.
    bool extend() {
        Index best = no_index;
        Value best_factor = 0;
        std::pair<double, double> best_rank{1e-4, 0};
        for (const Index column : sum_.columns()) {
            for (const Use& use : uses_[column]) {
                const std::pair rank{
                    substitutes_[column].distance,
                    -static_cast<double>(context_.program.rows[use.row].entries.size())};
                context_.work += 2;
                if (rank <= best_rank || std::ranges::count(path_, use.row, &Nonzero::index) != 0)
                    continue;
                if (const Value factor = factor_to_cancel(column, use)) {
                    best = use.row;
                    best_factor = factor;
                    best_rank = rank;
                }
            }
        }
        if (best != no_index) append(best, best_factor);
        return best != no_index;
    }

    const CutContext& context_;
    RowSum sum_;
    std::vector<Substitute> substitutes_;  // by column
    Lists<Use> uses_;            // by wide column: the tight rows that are no variable bounds
    std::vector<Index> starts_;  // all of those rows
    std::vector<Nonzero> path_;
};

}  // namespace

void for_each_row_path(const CutContext& context,
                       const std::function<void(std::span<const Nonzero>)>& visit) {
    RowPaths(context).visit_all(visit);
}

}  // namespace bt::cp
