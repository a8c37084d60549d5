#include "search/portfolio/portfolio.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bt::search {

void Portfolio::search(const std::function<bool()>& is_done) {
    context_.incumbent.credit(accounts_[dive].name);
    const Clock::time_point start = Clock::now();
    const std::uint64_t first = context_.meter.nodes();
    dive_.take_first_turn(context_.resources.pacing.short_turn);
    if (context_.is_over()) return;
    accounts_[dive].time = Clock::now() - start;
    accounts_[dive].nodes = static_cast<double>(context_.meter.nodes() - first);
    dives_in_lanes_ = !context_.model.has_key() && context_.model.kernels().dive != nullptr &&
                      host::has_lanes(context_.model.type(), host::Cpu::baseline);

    while (!context_.is_over() && !(is_done && is_done())) {
        const Shares share = shares();
        std::size_t next = dive;
        for (std::size_t index = 0; index < part_count; ++index) {
            if (may_take_turn(static_cast<Index>(index), share[index]) &&
                accounts_[index].due < accounts_[next].due)
                next = index;
        }
        // A part that has had nothing to do is owed nothing for that time.
        const double now = accounts_[next].due;
        for (Account& account : accounts_) account.due = std::max(account.due, now);
        take_turn(static_cast<Index>(next), share[next]);
    }
}

Portfolio::Shares Portfolio::shares() {
    // Dominance prunes most layer by layer, so there a beam is the quicker proof.
    const bool by_beam =
        context_.model.has_dominance() && !context_.resources.keep && beam_.is_ready();
    const Index prover = by_beam ? beam : dive;
    PortfolioProgress progress = PortfolioProgress::of(context_);
    // Each rank judges its own dives, but only the leader has a beam.
    if (context_.role == Role::leader || !context_.model.has_dominance()) {
        // Both guesses are rough, and too high at first. The proofs of the public instances that
        // take seconds stay below `near` for most of their time.
        // A beam's guess can waver for good, so it must be lower as a limit draws near.
        const double doublings_left =
            -std::log2(std::clamp(context_.meter.share_of_limit().value_or(0), 1.0 / 16, 1.0));
        const double near = by_beam ? 3 + 1.5 * doublings_left : 14;
        const double far = by_beam ? near * 14 / 9 : 24;
        const double remoteness = std::clamp(
            (accounts_[prover].part.doublings_to_proof() - near) / (far - near), 0.0, 1.0);
        progress.remoteness = static_cast<std::uint8_t>(100 * remoteness);
        if (context_.role == Role::leader) progress.save(context_);
    }
    remoteness_ = progress.remoteness / 100.0;

    const auto if_paying = [&](Index index, double then, double otherwise) {
        return accounts_[index].is_paying() ? then : otherwise;
    };
    // While a proof is near, the other parts together may add at most a quarter to its time.
    Shares when_near{0.015, if_paying(beam, 0.06, 0.02), if_paying(improve, 0.15, 0.05), 0.015,
                     0.1};
    // The nearer it is, the less a better solution could spare of it.
    const double distance = std::clamp(accounts_[prover].part.doublings_to_proof() / 10, 0.2, 1.0);
    for (const Index index : {dive, beam, improve, bound}) {
        if (index != last_finder_)
            when_near[index] *= accounts_[index].has_found_nothing() ? distance / 5 : distance;
    }
    when_near[prover] = 1;
    Shares when_far{if_paying(dive, 0.15, 0.04), if_paying(beam, 0.3, 0.15),
                    if_paying(improve, 1, 0.5), 0.04, 0.5};
    when_far[last_finder_] = std::max(when_far[last_finder_], last_finder_ == improve ? 1 : 0.6);
    if (last_finder_ != improve) when_far[beam] = 0.6;
    Shares share{};
    for (std::size_t index = 0; index < part_count; ++index) {
        if (accounts_[index].part.is_ready())
            share[index] = std::lerp(when_near[index], when_far[index], remoteness_);
    }
    const double total = std::accumulate(share.begin(), share.end(), 0.0);
    for (double& part : share) part /= total;
    return share;
}

// Against a node of a dive. Without the clock it is a guess, which errs towards the proof while one
// is near, and towards improving otherwise.
double Portfolio::node_cost(Index index) const {
    const Account& its = accounts_[index];
    if (its.nodes > 0 && accounts_[dive].nodes > 0 && context_.meter.may_use_clock())
        return std::clamp((its.time / its.nodes) / (accounts_[dive].time / accounts_[dive].nodes),
                          1e-3, 1e4);
    if (index == dive) return 1;
    const bt_model_type& type = context_.model.type();
    const double slowness = dives_in_lanes_ ? 4 : 1;
    // A dive with `undo` never copies a state, and the others do.
    const double copying = type.undo == nullptr   ? 1
                           : type.copy != nullptr ? 20
                                                  : 1 + static_cast<double>(type.state_size) / 512;
    if (index == beam) return 1.5 * slowness * copying;
    if (index == restarts) return 8 * slowness;
    if (index == bound) return slowness;
    // Its replays skip the bound, but they must list the choices that a dive would drop.
    const double replaying =
        context_.model.kernels().follow == nullptr || type.choices_to_beat != nullptr ? 4 : 1;
    return std::lerp(1.0, 0.2, remoteness_) * slowness * replaying;
}

double Portfolio::fewest_nodes() const {
    return 1 + static_cast<double>(context_.resources.pacing.short_turn) / 50;
}

// A first turn has a part to set up, so it waits until the share has paid for it. A proof that is
// very near is then not held up at all.
bool Portfolio::may_take_turn(Index index, double share) const {
    return share > 0 &&
           (accounts_[index].nodes > 0 || share * cost_ >= fewest_nodes() * node_cost(index));
}

void Portfolio::take_turn(Index index, double share) {
    Account& account = accounts_[index];
    // Turns grow, so that changing over costs little. Near a limit they must be short again.
    const std::optional<double> used = context_.meter.share_of_limit();
    const double round = cost_ / std::max(8.0, 100 * used.value_or(0));
    const auto short_turn = static_cast<double>(context_.resources.pacing.short_turn);
    const double fewest = fewest_nodes();
    const double nodes = std::max(share * std::max(round, short_turn) / node_cost(index), fewest);
    const Gain best = context_.incumbent.best();
    const std::uint64_t first = context_.meter.nodes();
    const Clock::time_point start = Clock::now();
    context_.incumbent.credit(account.name);
    account.part.take_turn(static_cast<std::uint64_t>(std::min(nodes, 1e15)));

    const double visited = std::max(static_cast<double>(context_.meter.nodes() - first), fewest);
    const Seconds time = Clock::now() - start;
    account.time += time;
    account.nodes += visited;
    if (context_.incumbent.best() > best) {
        account.nodes_at_last_find = account.nodes;
        last_finder_ = index;
    }
    const Account& unit = accounts_[dive];
    const double cost =
        context_.meter.may_use_clock() ? time / unit.time * unit.nodes : visited * node_cost(index);
    cost_ += cost;
    account.due += cost / share;
}

const char* Portfolio::advice() const {
    if (context_.incumbent.best() == no_gain)
        return "no solution was found; a start, or a promising that refuses more, might find one";
    if (remoteness_ < 0.5) return "a proof seems within reach; more time might give one";
    if (!context_.model.has_bound())
        return "the model has no bound, so a proof must visit every solution; strategy improve "
               "would give all the time to better ones";
    if (accounts_[improve].is_paying())
        return "a proof is far off, and improve was still finding better solutions; more time, or "
               "strategy improve, might do better";
    if (accounts_[beam].is_paying())
        return "a proof is far off, and beams were still finding better solutions; more time, or "
               "strategy beam, might do better";
    return "a proof is far off, and better solutions have become rare; another seed might find "
           "one, and a tighter bound might give a proof";
}

}  // namespace bt::search
