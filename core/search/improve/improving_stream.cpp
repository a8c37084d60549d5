#include "search/improve/improving_stream.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "search/improve/recombination.hpp"

namespace bt::search {
namespace {

// The shares of worse moves that are accepted as a round begins and ends. These, and the lengths of
// rounds, did best on flow shops, job shops and tours with wide windows.
constexpr double hot_rate = 0.06;
constexpr double mild_rate = 0.015;
constexpr double cold_rate = 0.002;
constexpr double postponing_warmth = 0.7;

constexpr std::size_t most_good_solutions = 8;

}  // namespace

ImprovingStream::ImprovingStream(Context& context, const host::IdRule& id_rule, ValuedPath seed,
                                 const Random& random)
    : context_(context),
      random_(random),
      lease_(context),
      trial_(context, id_rule, lease_),
      neighbourhood_bandit_(1, 2000, 0.3),
      best_(std::move(seed)) {}

void ImprovingStream::search(std::uint64_t nodes) {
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

void ImprovingStream::prepare() {
    const host::Model& model = context_.model;
    mixed_.emplace(model, trial_, random_);
    // Postponing pays only where the trials that merely use up slack can be told and dropped.
    if (model.has_total() && model.has_dominance()) {
        if (Successors successors(context_, trial_, random_); successors.are_known())
            postponing_.emplace(model, trial_, random_, std::move(successors));
    }
    neighbourhoods_ = neighbourhoods_for(trial_.steps().size());
    for (const Neighbourhood& n : neighbourhoods_)
        neighbourhood_bandit_.add_arm(static_cast<double>(100 * n.freed * n.width));
}

Annealer& ImprovingStream::annealer() {
    return (set_ == MoveSet::postponing ? postponing_ : mixed_).value();
}

void ImprovingStream::begin_round() {
    const std::uint64_t turn = rounds_++ % 4;
    round_ = turn == 0 ? Round::mild : turn == 1 || good_.size() < 3 ? Round::hot : Round::between;
    if (!go_to_best()) return;
    best_before_round_.assign(trial_.steps().begin(), trial_.steps().end());
    if (round_ == Round::between) {
        const std::size_t first = random_.below(good_.size());
        if (!go_to(good_[first])) return;
        move_towards(trial_,
                     good_[(first + 1 + random_.below(good_.size() - 1)) % good_.size()].steps,
                     random_);
    }
    if (!mixed_) prepare();
    if (postponing_) set_ = odds_.draw(random_);
    // Many rounds of middling length do better than a few long ones.
    const double shortest = 500 * static_cast<double>(trial_.steps().size() + 8);
    annealing_work_ =
        std::max(shortest, std::min(trial_.work() / 4, 16 * shortest + trial_.work() / 100));
    round_best_ = {};
    gain_before_round_ = best_.gain;
    annealer().restart();
    begin_phase(Phase::annealing);
}

void ImprovingStream::begin_phase(Phase phase) {
    phase_ = phase;
    phase_began_ = trial_.work();
}

void ImprovingStream::anneal_a_little() {
    const double progress = (trial_.work() - phase_began_) / annealing_work_;
    if (progress >= 1) {
        if (round_best_.gain > trial_.gain() && !go_to(round_best_)) return;
        gain_after_annealing_ = trial_.gain();
        odds_.report(set_, round_ == Round::hot,
                     static_cast<double>(gain_before_round_) - static_cast<double>(trial_.gain()));
        begin_phase(Phase::neighbourhoods);
        return;
    }
    const double hottest = round_ == Round::hot ? hot_rate : mild_rate;
    const double warmth = round_ == Round::hot ? std::sqrt(warmth_) : warmth_;
    const double rate = (set_ == MoveSet::postponing ? postponing_warmth : 1) * warmth * hottest *
                        std::pow(cold_rate / hottest, progress);
    for (const double end = trial_.work() + std::min(annealing_work_ / 64, 8192.0);
         trial_.work() < end && !context_.stop.is_set();) {
        if (!annealer().step(rate)) continue;
        note_solution();
        if (progress > 0.3 && trial_.gain() > round_best_.gain)
            round_best_ = {{trial_.steps().begin(), trial_.steps().end()}, trial_.gain()};
    }
}

void ImprovingStream::search_a_neighbourhood() {
    const double allowed = annealing_work_ * neighbourhood_ratio_;
    if (trial_.work() - phase_began_ >= allowed) {
        // Neighbourhoods get more work when they gain more than the annealing leaves to gain.
        const auto level = static_cast<double>(gain_after_annealing_);
        const bool paid = static_cast<double>(trial_.gain()) - level >
                          std::abs(static_cast<double>(gain_before_round_) - level) / 4;
        neighbourhood_ratio_ = std::clamp(neighbourhood_ratio_ * (paid ? 1.4 : 0.7), 0.04, 2.0);
        tail_search_.earn(annealing_work_);
        begin_phase(Phase::tails);
        return;
    }
    if (!neighbourhood_search_) neighbourhood_search_.emplace(context_, trial_, lease_, random_);
    const std::size_t arm = neighbourhood_bandit_.pick(random_);
    const Gain before = trial_.gain();
    const double work = trial_.work();
    trial_.add_work(16);
    const bool moved = neighbourhood_search_->search(
        neighbourhoods_[arm], static_cast<std::uint64_t>(std::min(allowed / 16, 1e6)) + 64);
    if (moved) note_solution();
    const double reward = trial_.gain() > before ? 1 : 0.01;
    neighbourhood_bandit_.report(arm, moved ? reward : 0, trial_.work() - work);
}

void ImprovingStream::search_a_tail() {
    if (!neighbourhood_search_ || !tail_search_.is_affordable(trial_.steps().size())) {
        end_round();
    } else if (tail_search_.search(*neighbourhood_search_, trial_, random_)) {
        note_solution();
    }
}

void ImprovingStream::end_round() {
    neighbourhood_search_.reset();
    const Solution found{{trial_.steps().begin(), trial_.steps().end()}, trial_.gain()};
    const auto place = std::ranges::find_if(
        good_, [&](const Solution& other) { return other.gain <= found.gain; });
    const bool is_known = place != good_.end() && place->gain == found.gain;
    // A round that only finds a good solution again was too cold to leave it. One that ends below
    // most of them was too hot to settle.
    if (round_ != Round::hot && is_known) warmth_ = std::min(1.4 * warmth_, 3.0);
    if (round_ != Round::hot && !is_known && place - good_.begin() > std::ssize(good_) / 2)
        warmth_ = std::max(0.8 * warmth_, 0.2);
    if (is_known) {
        *place = found;
    } else {
        good_.insert(place, found);
    }
    good_.resize(std::min(good_.size(), most_good_solutions));
    phase_ = Phase::between_rounds;

    // Either may be the one that is better in most stretches.
    take_better_stretches(trial_, best_before_round_);
    note_solution();
    if (!go_to_best()) return;
    take_better_stretches(trial_, found.steps);
    note_solution();
}

// These two are false when the job has stopped.
bool ImprovingStream::go_to_best() {
    offer_best();
    if (context_.incumbent.best() > best_.gain) best_ = *context_.incumbent.solution();
    unconfirmed_.gain = best_.gain;
    return trial_.load(best_.path);
}

bool ImprovingStream::go_to(const Solution& solution) {
    const std::optional<ValuedPath> confirmed = trial_.confirm(solution.steps);
    return confirmed ? trial_.load(confirmed->path) : go_to_best();
}

// Of equal solutions the latest is kept, so that the search drifts along a plateau.
void ImprovingStream::note_solution() {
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
void ImprovingStream::offer_best() {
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
