#include "search/improve/annealing/annealer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bt::search {

Annealer::Annealer(const host::Model& model, PathTrial& trial, Random& random,
                   std::optional<Successors> successors)
    : model_(model),
      trial_(trial),
      random_(random),
      moves_(moves_for(successors ? MoveSet::postponing : MoveSet::mixed, model,
                       trial.steps().size())),
      bandit_(512, 100, 0.1),
      memory_(trial.steps()),
      successors_(std::move(successors)) {
    // The model's own move is expected to pay, so it starts with a good share.
    const auto length = static_cast<double>(trial.steps().size());
    for (const Move& move : moves_)
        bandit_.add_operator(length, move.kind == Move::Kind::own ? length : 0);
}

bool Annealer::step(double rate) {
    const std::size_t picked = bandit_.pick(random_);
    const Gain before = trial_.gain();
    const double work = trial_.work();
    const double allowed = std::min(-temperature_ * std::log(1 - random_.fraction()), 1e18);
    const Gain least = gains::add_estimate(before, static_cast<Gain>(allowed), true);
    trial_.add_work(3);
    memory_.begin(allowed);
    const std::optional<Gain> gain =
        try_move(moves_[picked],
                 {model_, trial_, memory_, random_, successors_ ? &*successors_ : nullptr}, least);
    if (memory_.has_ruled_out()) {
        if (memory_.last_loss() > 0) adjust_temperature(memory_.last_loss(), rate);
        bandit_.report(picked, 0, trial_.work() - work);
        return false;
    }
    const std::size_t changed = gain >= least ? trial_.steps_changed() : 0;
    const bool accepts = changed != 0;
    const auto change = static_cast<double>(static_cast<long double>(gain.value_or(before)) -
                                            static_cast<long double>(before));
    if (change < 0) adjust_temperature(-change, rate);
    remember(gain.has_value(), change, accepts);
    if (accepts) trial_.accept();

    // A move pays by the square of how far it carries the objective, up or down (Lam and Delosme,
    // 1988), and by how much of the path it changes. One along a plateau pays a little, unless it
    // only finds another way to the same state.
    const double distance = std::min(std::abs(change) / std::max(temperature_, 1e-3), 9.0);
    const double reward = distance * distance + (trial_.has_rejoined() ? 0 : 0.1);
    bandit_.report(picked, reward * static_cast<double>(changed), trial_.work() - work);
    return accepts;
}

void Annealer::remember(bool is_solution, double change, bool is_accepted) {
    if (!is_solution) {
        memory_.skip_next(4);
    } else if (change == 0) {
        memory_.skip_next(is_accepted ? 3 : 10);
    } else {
        memory_.remember_loss(std::max(-change, 0.0));
    }
}

// It rises when this loss is less likely to be accepted than the rate asks, and else it falls.
void Annealer::adjust_temperature(double loss, double rate) {
    if (temperature_ == 0) temperature_ = loss / -std::log(rate);
    expected_acceptances_ += rate;
    const double speed = std::max(0.02, 1 / (expected_acceptances_ + 2));
    temperature_ *= 1 + speed * (rate - std::exp(-loss / temperature_));
}

}  // namespace bt::search
