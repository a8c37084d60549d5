#include "cli/output/formats/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "cli/config/units.hpp"

namespace bt::cli {
namespace {

// Each strategy is timed once, so a lead must be larger than both of these to count.
constexpr Seconds least_lead{0.2e-3};
constexpr double least_lead_share = 0.1;

bool is_ahead(const Standing& a, const Standing& b) {
    return std::tie(b.finished, b.best, a.time) < std::tie(a.finished, a.best, b.time);
}

bool has_same_results(const Standing& a, const Standing& b) {
    return a.finished == b.finished && a.best == b.best;
}

bool shares_first_place(const Standing& standing, const Standing& first) {
    return first.best != 0 && has_same_results(standing, first) &&
           standing.time - first.time <= std::max(least_lead, first.time * least_lead_share);
}

Standing standing_on_one(const Summary& result, std::span<const Summary> all) {
    const bool is_beaten = std::ranges::any_of(
        all, [&](const Summary& other) { return has_found_more(other, result); });
    return {
        .strategy = result.strategy,
        .finished = result.is_finished() ? 1U : 0U,
        .best = result.status != Status::unknown && !is_beaten ? 1U : 0U,
        .time = result.is_finished() || !result.has_solution ? result.time : result.time_to_best};
}

}  // namespace

void Standings::add(std::span<const Summary> results) {
    std::vector<Standing> here;
    for (const Summary& result : results) {
        here.push_back(standing_on_one(result, results));
        finishes_by_proof_ &= result.goal != Goal::first || result.status != Status::feasible;
    }
    const Standing first = std::ranges::min(here, is_ahead);
    standings_.resize(here.size());
    for (std::size_t index = 0; index < here.size(); ++index) {
        Standing& total = standings_[index];
        total.strategy = here[index].strategy;
        total.finished += here[index].finished;
        total.best += here[index].best;
        total.wins += shares_first_place(here[index], first) ? 1U : 0U;
        total.time += here[index].time;
    }
    ++instances_;
}

std::vector<Standing> Standings::ranked() const {
    std::vector<Standing> order = standings_;
    std::ranges::stable_sort(order, is_ahead);
    return order;
}

std::vector<std::string> Standings::winners() const {
    std::vector<std::string> names;
    const std::vector<Standing> order = ranked();
    for (const Standing& standing : order) {
        if (shares_first_place(standing, order.front())) names.push_back(standing.strategy);
    }
    return names;
}

std::string Standings::achievement(const Standing& standing) const {
    if (instances_ > 1 && standing.finished != 0)
        return fmt::format("finished {} of {} instances", grouped(standing.finished),
                           grouped(instances_));
    if (instances_ > 1)
        return fmt::format("found the best result, unproved, on {} of {} instances",
                           grouped(standing.best), grouped(instances_));
    if (standing.finished == 0) return "found the best result, unproved,";
    return finishes_by_proof_ ? "had a proof" : "had a solution";
}

std::string Standings::verdict() const {
    const std::vector<std::string> names = winners();
    if (names.empty()) return "no winner: no strategy found a solution or a proof";
    const std::vector<Standing> order = ranked();
    const Standing& first = order.front();
    if (names.size() > 1) {
        return fmt::format("too close to rank: {} and {} each {} in {} to {}",
                           fmt::join(names.begin(), names.end() - 1, ", "), names.back(),
                           achievement(first), duration_text(first.time),
                           duration_text(order[names.size() - 1].time));
    }
    std::string text = fmt::format("winner: {}, which {} in {}", first.strategy, achievement(first),
                                   duration_text(first.time));
    if (order.size() == 1) return text;
    const Standing& second = order[1];
    if (has_same_results(first, second))
        return text + fmt::format("; {} took {}", second.strategy, duration_text(second.time));
    if (first.finished == second.finished) return text + "; the others found less";
    return text + (instances_ == 1 ? "; no other did" : "; no other finished as many");
}

std::vector<Row> Standings::table() const {
    std::vector<Row> rows{{"strategy", "finished", "best result", "wins", "time"}};
    for (const Standing& standing : ranked()) {
        rows.push_back({standing.strategy,
                        fmt::format("{} of {}", grouped(standing.finished), grouped(instances_)),
                        grouped(standing.best), grouped(standing.wins),
                        duration_text(standing.time)});
    }
    return rows;
}

}  // namespace bt::cli
