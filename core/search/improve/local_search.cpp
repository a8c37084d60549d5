#include "search/improve/local_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "search/improve/recombination.hpp"

namespace bt::search {
namespace {

// The shares of worse moves that are accepted as a round begins and ends. These, and the lengths of
// rounds, did best on flow shops, job shops and tours with wide windows.
constexpr double hot_rate = 0.04;
constexpr double mild_rate = 0.01;
constexpr double cold_rate = 0.0013;

constexpr double neighbourhood_ratio = 0.1;  // their work against that of the annealing

constexpr std::size_t elite_size = 8;

}  // namespace

LocalSearch::LocalSearch(Context& context, const host::IdRule& id_rule, ValuedPath seed,
                         const Random& random)
    : context_(context),
      random_(random),
      lease_(context),
      trial_(context, id_rule, lease_),
      neighbourhood_bandit_(1, 2000, 0.3),
      best_(std::move(seed)) {}

void LocalSearch::search(std::uint64_t nodes) {
    // Moves that find nothing to change visit no node, so work is watched too.
    const std::uint64_t end = lease_.total() + nodes;
    const double most_work = trial_.work() + 64 * static_cast<double>(nodes);
    while (lease_.total() < end && trial_.work() < most_work && !context_.is_over()) {
        switch (phase_) {
            case Phase::between_rounds: begin_round(); break;
            case Phase::annealing: anneal_a_little(); break;
            case Phase::neighbourhoods: search_a_neighbourhood(); break;
            case Phase::tails: search_a_tail(); break;
        }
        if (trial_.work() >= offer_at_) offer_best();
    }
    offer_best();
    lease_.settle();
}

void LocalSearch::prepare() {
    const host::Model& model = context_.model;
    mixed_.emplace(model, trial_, random_);
    // Postponing pays only where the trials that merely use up slack can be told and dropped.
    if (model.has_total() && model.has_dominance()) {
        if (Successors successors(context_, trial_, random_); successors.are_known())
            postponing_.emplace(model, trial_, random_, std::move(successors));
    }
    neighbourhoods_ = neighbourhoods_for(trial_.steps().size());
    for (const Neighbourhood& n : neighbourhoods_)
        neighbourhood_bandit_.add_operator(static_cast<double>(100 * n.freed * n.width));
}

Annealer& LocalSearch::annealer() {
    // On job shops and hybrid flow shops, this does better than either set of moves alone.
    return (postponing_ && rounds_ % 5 != 0 ? postponing_ : mixed_).value();
}

void LocalSearch::begin_round() {
    const std::uint64_t turn = rounds_++ % 4;
    round_ = turn == 0                        ? Round::mild
             : turn == 1 || elite_.size() < 3 ? Round::hot
                                              : Round::relinking;
    if (!go_to_best()) return;
    best_before_round_.assign(trial_.steps().begin(), trial_.steps().end());
    if (round_ == Round::relinking) {
        const std::size_t first = random_.below(elite_.size());
        if (!go_to(elite_[first])) return;
        relink_towards(trial_,
                       elite_[(first + 1 + random_.below(elite_.size() - 1)) % elite_.size()].steps,
                       random_);
    }
    if (!mixed_) prepare();
    // Many rounds of middling length do better than a few long ones.
    const double shortest = 500 * static_cast<double>(trial_.steps().size() + 8);
    annealing_work_ =
        std::max(shortest, std::min(trial_.work() / 4, 16 * shortest + trial_.work() / 100));
    round_best_ = {};
    annealer().restart();
    begin_phase(Phase::annealing);
}

void LocalSearch::begin_phase(Phase phase) {
    phase_ = phase;
    phase_began_ = trial_.work();
}

void LocalSearch::anneal_a_little() {
    const double progress = (trial_.work() - phase_began_) / annealing_work_;
    if (progress >= 1) {
        if (round_best_.gain > trial_.gain() && !go_to(round_best_)) return;
        begin_phase(Phase::neighbourhoods);
        return;
    }
    const double hottest = round_ == Round::hot ? hot_rate : mild_rate;
    const double rate = hottest * std::pow(cold_rate / hottest, progress);
    for (const double end = trial_.work() + std::min(annealing_work_ / 64, 8192.0);
         trial_.work() < end && !context_.stop.is_set();) {
        if (!annealer().step(rate)) continue;
        note_solution();
        if (progress > 0.3 && trial_.gain() > round_best_.gain)
            round_best_ = {{trial_.steps().begin(), trial_.steps().end()}, trial_.gain()};
    }
}

void LocalSearch::search_a_neighbourhood() {
    const double allowed = annealing_work_ * neighbourhood_ratio;
    if (trial_.work() - phase_began_ >= allowed) {
        tail_search_.earn(annealing_work_);
        begin_phase(Phase::tails);
        return;
    }
    if (!neighbourhood_search_) neighbourhood_search_.emplace(context_, trial_, lease_, random_);
    const std::size_t picked = neighbourhood_bandit_.pick(random_);
    const Gain before = trial_.gain();
    const double work = trial_.work();
    trial_.add_work(16);
    const bool moved = neighbourhood_search_->search(
        neighbourhoods_[picked], static_cast<std::uint64_t>(std::min(allowed / 16, 1e6)) + 64);
    if (moved) note_solution();
    const double reward = trial_.gain() > before ? 1 : 0.01;
    neighbourhood_bandit_.report(picked, moved ? reward : 0, trial_.work() - work);
}

void LocalSearch::search_a_tail() {
    if (!neighbourhood_search_ || !tail_search_.is_affordable(trial_.steps().size())) {
        end_round();
    } else if (tail_search_.search(*neighbourhood_search_, trial_, random_)) {
        note_solution();
    }
}

void LocalSearch::end_round() {
    neighbourhood_search_.reset();
    const Solution found{{trial_.steps().begin(), trial_.steps().end()}, trial_.gain()};
    const auto place = std::ranges::find_if(
        elite_, [&](const Solution& other) { return other.gain <= found.gain; });
    if (place != elite_.end() && place->gain == found.gain) {
        *place = found;
    } else {
        elite_.insert(place, found);
    }
    elite_.resize(std::min(elite_.size(), elite_size));
    phase_ = Phase::between_rounds;

    // Either may be the one that is better in most stretches.
    take_better_stretches(trial_, best_before_round_);
    note_solution();
    if (!go_to_best()) return;
    take_better_stretches(trial_, found.steps);
    note_solution();
}

// These two are false when the job has stopped.
bool LocalSearch::go_to_best() {
    offer_best();
    if (context_.incumbent.best() > best_.gain) best_ = *context_.incumbent.solution();
    unconfirmed_.gain = best_.gain;
    return trial_.load(best_.path);
}

bool LocalSearch::go_to(const Solution& solution) {
    const std::optional<ValuedPath> confirmed = trial_.confirm(solution.steps);
    return confirmed ? trial_.load(confirmed->path) : go_to_best();
}

// Of equal solutions the latest is kept, so that the search drifts along a plateau.
void LocalSearch::note_solution() {
    if (trial_.gain() >= unconfirmed_.gain) {
        unconfirmed_.steps.assign(trial_.steps().begin(), trial_.steps().end());
        unconfirmed_.gain = trial_.gain();
        trial_.add_work(trial_.steps().size() / 32);
    } else if (context_.resources.keep && trial_.gain() > context_.incumbent.level()) {
        if (std::optional<ValuedPath> found = trial_.confirm(trial_.steps()))
            context_.incumbent.offer(std::move(found->path), found->gain);
        trial_.add_work(2 * trial_.steps().size());
    }
}

// A descent improves thousands of times a second, so only some of its solutions are offered.
void LocalSearch::offer_best() {
    offer_at_ = trial_.work() + std::min(trial_.work() / 16, 2e6);
    if (unconfirmed_.steps.empty()) return;
    if (std::optional<ValuedPath> found = trial_.confirm(unconfirmed_.steps);
        found && found->gain >= best_.gain) {
        best_ = std::move(*found);
        context_.incumbent.offer(best_.path, best_.gain);
    }
    unconfirmed_.steps.clear();
    unconfirmed_.gain = best_.gain;
}

}  // namespace bt::search
