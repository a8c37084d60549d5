#include "constraints/relaxation/relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bt::cp {
namespace {

std::size_t entries_of(const LinearProgram& program) {
    std::size_t entries = 0;
    for (const IntegerRow& row : program.rows) entries += row.entries.size();
    return entries;
}

// Each row and entry is held exactly, and in doubles by row and by column.
std::size_t bytes_without_factors(const LinearProgram& program, std::size_t entries) {
    return 4 * program.columns.size() + 250 * (program.variables.size() + program.rows.size()) +
           64 * entries;
}

}  // namespace

std::unique_ptr<Relaxation> Relaxation::of(Engine& engine, std::optional<View> gain,
                                           std::size_t most_bytes) {
    const Network& network = engine.network();
    std::size_t terms = 0;
    for (const Row& row : network.rows) terms += row.terms.size();
    engine.charge(4 * (terms + network.variables) + 10 * network.rows.size());
    // Below the root, most rows drop out.
    if (engine.level() == 0 && 32 * terms > most_bytes) return nullptr;
    LinearProgram program = LinearProgram::of(engine, gain);
    const std::size_t bytes = bytes_without_factors(program, entries_of(program));
    if (program.rows.empty() || bytes + bytes / 4 >= most_bytes) return nullptr;
    return std::make_unique<Relaxation>(std::move(program), engine, most_bytes - bytes);
}

Relaxation::Relaxation(LinearProgram program, const Engine& engine, std::size_t most_factor_bytes)
    : program_(std::move(program)),
      simplex_(program_, engine, most_factor_bytes, work_),
      sum_(program_, work_),
      entries_(entries_of(program_)),
      base_level_(engine.level()) {
    for (const View x : program_.variables) bounds_.emplace_back(engine.min(x), engine.max(x));
}

std::size_t Relaxation::bytes() const {
    return bytes_without_factors(program_, entries_) + simplex_.factor_bytes() +
           implications_.bytes();
}

bool Relaxation::propagate(Engine& engine, std::uint64_t most_work) {
    constexpr int most_rounds_below_base = 3;
    constexpr std::uint64_t work_of_probing = 1'000'000;  // before each round of cuts
    const std::uint64_t limit = work_ + std::min(most_work, UINT64_MAX - work_);
    const bool is_at_base = engine.level() == base_level_;
    bool holds = solve(engine, limit);
    for (int round = 0; holds && has_optimum_ && (is_at_base || round < most_rounds_below_base);
         ++round) {
        if (is_at_base && rounds_left_ != 0 && has_gain()) {
            holds = engine.propagate();
            if (!holds) break;
            implications_.probe(engine, program_, simplex_, work_of_probing);
        }
        if (!add_cuts(is_at_base)) break;
        holds = solve(engine, limit);
    }
    engine.charge(work_ - std::exchange(charged_, work_));
    return holds;
}

bool Relaxation::is_cut_off_by(Literal literal) const {
    const std::size_t index = literal.var >> 1;
    if (index >= program_.columns.size() || program_.columns[index] == no_index) return false;
    const Index column = program_.columns[index];
    const double sign = (literal.var & 1) != 0 ? -1 : 1;
    // An upper bound on the gain is most likely its own conclusion.
    if (column == program_.gain) return sign == program_.gain_sign;
    return sign * value(column) < static_cast<double>(literal.bound) - 1e-6;
}

bool Relaxation::is_mostly_fixed(const Store& store) const {
    const auto is_open = [&](View x) { return !store.is_fixed(x); };
    return 2 * std::ranges::count_if(program_.variables, is_open) + 50 <
           std::ssize(program_.variables);
}

// The gain keeps its first bounds. Held at a bound that came from here, it would make every
// reduced cost zero.
void Relaxation::load_bounds(const Store& store) {
    for (Index column = 0; column < bounds_.size(); ++column) {
        const View x = program_.variables[column];
        const Range bounds{store.min(x), store.max(x)};
        if (bounds == bounds_[column] || column == program_.gain) continue;
        bounds_[column] = bounds;
        simplex_.set_bounds(column, bounds.first, bounds.second);
        work_ += 5;
    }
    work_ += 20 + bounds_.size() / 2;
}

bool Relaxation::apply(std::span<const Nonzero> multipliers, Store& store) {
    sum_.assign(multipliers);
    return sum_.propagate(store);
}

// Any basis bounds the gain, so this need not wait for the best one.
bool Relaxation::bound_gain(Store& store) {
    return !has_gain() || !simplex_.is_basic(program_.gain) ||
           apply(simplex_.tableau_row(program_.gain, program_.gain_sign), store);
}

double Relaxation::cutoff(const Store& store) const {
    if (!has_gain()) return -HUGE_VAL;
    const View x = program_.variables[program_.gain];
    const auto least = static_cast<double>(store.min(program_.gain_sign > 0 ? x : -x));
    return least - 0.01 - 1e-9 * std::abs(least);
}

bool Relaxation::solve(Store& store, std::uint64_t limit) {
    using Outcome = DualSimplex::Outcome;
    ++solves_;
    is_solved_ = true;
    has_optimum_ = false;
    load_bounds(store);
    Outcome outcome = simplex_.solve(cutoff(store), limit);
    if (outcome == Outcome::cut_off) {
        if (!bound_gain(store)) return false;
        outcome = simplex_.solve(-HUGE_VAL, limit);
    }
    if (outcome == Outcome::infeasible) {
        if (!apply(simplex_.farkas_ray(), store)) return false;
        simplex_.distrust();
    }
    if (!bound_gain(store)) return false;
    is_solved_ = outcome != Outcome::unfinished;
    has_optimum_ = outcome == Outcome::optimal;
    return true;
}

void Relaxation::allow_cuts(int rounds) {
    rounds_left_ = rounds;
    poor_rounds_ = 0;
    first_bound_.reset();
}

// Rounds of cuts go on while they lower the bound by a fair share of what they have so far.
bool Relaxation::do_cuts_pay() {
    constexpr int most_poor_rounds = 3;
    constexpr std::uint64_t work_of_a_round = 2'000'000;
    if (rounds_left_ == 0) return false;
    if (first_bound_ && last_bound_ - gain() <= 1e-4 + 0.004 * (*first_bound_ - gain()))
        ++poor_rounds_;
    if (!first_bound_)
        last_cutting_work_ = work_ + static_cast<std::uint64_t>(rounds_left_) * work_of_a_round;
    first_bound_ = first_bound_.value_or(gain());
    last_bound_ = gain();
    rounds_left_ =
        poor_rounds_ == most_poor_rounds || work_ > last_cutting_work_ ? 0 : rounds_left_ - 1;
    return true;
}

bool Relaxation::add_cuts(bool is_at_base) {
    if (!has_gain()) return false;
    const CutContext context{program_, bounds_, simplex_, implications_, work_};
    std::vector<IntegerRow> cuts;
    const auto find_cuts = [&](bool with_bounds) {
        for (std::size_t family = 0; family < cut_families.size(); ++family) {
            const std::size_t before = cuts.size();
            if (cut_families[family].needs_bounds == with_bounds)
                cut_families[family].find(context, cuts);
            cuts_found_[family] += cuts.size() - before;
        }
    };
    find_cuts(false);
    const bool is_round = cuts.empty() && is_at_base && do_cuts_pay();
    if (is_round && rounds_left_ != 0) {
        find_cuts(true);
        if (cuts.empty()) rounds_left_ = 0;
    }
    if (is_round || simplex_.cuts() > most_cuts_) {
        simplex_.discard_slack_cuts();
        most_cuts_ = 200 + 2 * simplex_.cuts();
    }
    for (IntegerRow& cut : cuts) {
        const Index row = simplex_.add_cut(cut);
        program_.rows.resize(std::max<std::size_t>(program_.rows.size(), row + 1));
        entries_ += cut.entries.size() - program_.rows[row].entries.size();
        program_.rows[row] = std::move(cut);
    }
    return !cuts.empty();
}

}  // namespace bt::cp
