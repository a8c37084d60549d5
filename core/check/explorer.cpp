#include "check/explorer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace bt::check {
namespace {

using search::Trail;

constexpr std::size_t most_choices = 1 << 16;
constexpr std::size_t most_path_bytes = std::size_t{256} << 20;
constexpr std::size_t most_samples = 256;
constexpr std::size_t states_compared = 300;

}  // namespace

Explorer::Explorer(const host::Model& model, Findings& findings, std::uint64_t seed)
    : model_(model), findings_(findings), random_(seed), pairs_(model, trail_, findings) {}

Future Explorer::explore(const Tour& tour, search::Clock::time_point deadline) {
    frames_.clear();
    keys_on_path_.clear();
    const std::uint64_t last_state = findings_.coverage.states + tour.states;
    const std::size_t most_depth =
        most_path_bytes / (sizeof(Frame) + 1024 + model_.type().state_size);
    current_ = model_.has_starts() ? trail_.add(Trail::root, tour.origin) : Trail::root;
    try {
        std::optional<Future> finished = open(model_.origin(tour.origin).state, current_, 0, tour);
        bool descending = true;
        while (!frames_.empty()) {
            Frame& frame = frames_.back();
            if (finished) {
                descending = false;
                Future& future = frame.future;
                future.exact &= finished->exact;
                future.count += finished->count;
                future.nodes =
                    std::min<std::uint64_t>(future.nodes + finished->nodes + 1, UINT32_MAX);
                if (finished->best != no_gain) {
                    const Gain whole =
                        detail::add_estimate(frame.child_gain, finished->best, false);
                    const Gain rest = detail::add_estimate(whole, frame.gain, true);
                    frame.completions.emplace_back(frame.position, rest);
                    future.best = std::max(future.best, rest);
                }
            }
            const bool may_go_on = (descending || findings_.coverage.states < last_state) &&
                                   frames_.size() < most_depth && search::Clock::now() < deadline &&
                                   !met_caprice_;
            finished = may_go_on && !frame.untried.empty() ? descend(tour) : close();
        }
        return finished.value_or(Future{.exact = false});
    } catch (const host::PluginFailure& failure) {
        throw host::PluginFailure(failure.what(), trail_.path(current_));
    }
}

// The state's future when that needs no search. Otherwise it is now the top frame.
std::optional<Future> Explorer::open(host::State state, Trail::Id id, Gain gain, const Tour& tour) {
    Coverage& coverage = findings_.coverage;
    ++coverage.states;
    coverage.depth = std::max<std::uint64_t>(coverage.depth, frames_.size());
    Frame frame{std::move(state), id, gain};
    const void* self = frame.state.get();
    if (!is_steady(frame)) return Future{.exact = false};
    if (model_.complete(self)) {
        ++coverage.solutions;
        return Future{.best = 0, .count = model_.weight(self)};
    }
    if (model_.has_key()) {
        frame.key = model_.key(self);
        if (const auto above = keys_on_path_.find(frame.key); above != keys_on_path_.end()) {
            findings_.add("key",
                          {"a key repeats along a path: this state has the key of the one above it",
                           trail_.path(id), trail_.path(above->second)});
            return Future{.exact = false};
        }
        if (std::optional<Future> known = pairs_.recall(frame.key, self)) return known;
        keys_on_path_.emplace(frame.key, id);
    }
    frame.choices = model_.choices(self, most_choices + 1);
    frame.future.exact = frame.choices.size() <= most_choices;
    order_choices(frame, tour);
    frames_.push_back(std::move(frame));
    return std::nullopt;
}

void Explorer::order_choices(Frame& frame, const Tour& tour) {
    const void* state = frame.state.get();
    std::vector<std::pair<Gain, std::size_t>> ranked;
    const std::size_t depth = frames_.size();
    frame.on_first_steps = depth < tour.first_steps.size() &&
                           (depth == 0 || (frames_.back().on_first_steps &&
                                           frames_.back().position == tour.first_steps[depth - 1]));
    for (std::size_t position = 0; position < frame.choices.size(); ++position) {
        const void* choice = frame.choices[position];
        if (!model_.promising(state, choice)) continue;
        auto rank = static_cast<Gain>(random_() >> 2);
        if (frame.on_first_steps && position == tour.first_steps[depth]) {
            rank = unlimited;
        } else if (tour.guided && model_.has_objective()) {
            host::State child = frame.state;
            rank = detail::add_estimate(
                frame.gain, host::cross(model_.type().value, model_.self(), state, choice),
                model_.minimizes());
            model_.apply(child.get(), choice);
            if (!model_.complete(child.get())) rank = model_.guess(child.get(), rank);
        }
        ranked.emplace_back(rank, position);
    }
    std::ranges::shuffle(ranked, random_);
    std::ranges::stable_sort(ranked, {}, &std::pair<Gain, std::size_t>::first);
    for (const auto& entry : ranked) frame.untried.push_back(entry.second);
}

std::optional<Future> Explorer::descend(const Tour& tour) {
    Frame& frame = frames_.back();
    frame.position = frame.untried.back();
    frame.untried.pop_back();
    current_ = trail_.add(frame.id, frame.position);
    const void* choice = frame.choices[frame.position];
    frame.child_gain = frame.gain;
    if (model_.has_objective()) {
        const std::int64_t value =
            host::cross(model_.type().value, model_.self(), frame.state.get(), choice);
        try {
            frame.child_gain = detail::add_value(frame.gain, value, model_.minimizes());
        } catch (const std::overflow_error&) {
            findings_.add("value", {fmt::format("adding {} to the {} so far overflows 64 bits",
                                                value, model_.value_of(frame.gain).digits),
                                    trail_.path(current_)});
            return Future{.exact = false};
        }
    }
    host::State child = frame.state;
    model_.apply(child.get(), choice);
    if (model_.type().undo != nullptr) test_undo(frame, child.get(), current_);
    return open(std::move(child), current_, frame.child_gain, tour);
}

Future Explorer::close() {
    Frame& frame = frames_.back();
    current_ = frame.id;
    frame.future.exact &= frame.untried.empty();
    findings_.coverage.solved_exactly += frame.future.exact ? 1 : 0;
    if (model_.has_bound()) test_bound(frame);
    if (model_.type().choices_to_beat != nullptr) test_tail(frame);
    pairs_.meet(frame.key, frame.state.get(), frame.id, frame.future);
    keep_sample(frame);
    keys_on_path_.erase(frame.key);
    Future future = std::move(frame.future);
    frames_.pop_back();
    return future;
}

bool Explorer::is_steady(const Frame& frame) {
    const void* state = frame.state.get();
    const Portrait first = portray(model_, state);
    std::optional<Difference> change = difference(first, portray(model_, state));
    if (!change) return true;
    // A child's own member may be the one that wavers; only a steady child puts the blame on apply.
    const host::Choices choices =
        model_.complete(state) ? host::Choices{} : model_.choices(state, most_choices);
    host::Path path = trail_.path(frame.id);
    for (std::size_t position = 0; change->member == "apply" && position < choices.size();
         ++position) {
        if (!model_.promising(state, choices[position])) continue;
        host::State child = frame.state;
        model_.apply(child.get(), choices[position]);
        const Portrait of_child = portray(model_, child.get());
        for (int again = 0; again < 200 && change->member == "apply"; ++again) {
            const std::optional<Difference> own =
                difference(of_child, portray(model_, child.get()));
            if (!own || own->member == "apply") continue;
            change = own;
            path.push_back(position);
        }
    }
    findings_.faults.clear();
    findings_.add(change->member,
                  {"it is not deterministic: for the same state, " + change->text, path});
    met_caprice_ = true;
    return false;
}

void Explorer::test_undo(const Frame& frame, const void* child, Trail::Id child_id) {
    ++findings_.coverage.undos;
    host::State restored(model_, child);
    model_.undo(restored.get(), frame.choices[frame.position]);
    const auto equal = model_.type().equal;
    if (equal != nullptr && host::cross(equal, model_.self(), frame.state.get(), restored.get()))
        return;
    const std::size_t states =
        findings_.coverage.undos < 200 || random_() % 16 == 0 ? states_compared : 0;
    const auto change = difference(portray(model_, frame.state.get(), states),
                                   portray(model_, restored.get(), states));
    if (change) {
        findings_.add("undo",
                      {"the last choice is applied and undone, but the state is not as it was: " +
                           change->text,
                       trail_.path(child_id)});
    } else if (equal != nullptr) {
        ++findings_.coverage.undos_with_leftovers;
    }
}

void Explorer::test_bound(const Frame& frame) {
    if (frame.future.best == no_gain) return;
    ++findings_.coverage.bounds;
    const Gain promised = model_.ceiling(frame.state.get(), 0);
    if (promised >= frame.future.best) return;
    findings_.add("bound",
                  {fmt::format("it promises that the rest adds at {} {}, but there is {}",
                               model_.minimizes() ? "least" : "most",
                               model_.value_of(promised).text(), frame.future.best_text(model_)),
                   trail_.path(frame.id)});
}

// Each choice must survive when the value to beat is just short of what it reaches.
void Explorer::test_tail(const Frame& frame) {
    const void* state = frame.state.get();
    const auto child_by = [&](const void* choice) {
        host::State child = frame.state;
        model_.apply(child.get(), choice);
        return portray(model_, child.get());
    };
    for (const auto& [position, gain] : frame.completions) {
        ++findings_.coverage.tails;
        const std::int64_t to_beat = detail::value_to_beat(gain - 1, 0, model_.minimizes());
        const host::Choices kept = model_.choices_to_beat(state, to_beat);
        std::string text;
        if (position >= kept.size()) {
            text = fmt::format("it drops choice {}, which has a completion worth {}", position,
                               model_.value_of(gain).text());
        } else if (kept.size() > frame.choices.size() && frame.choices.size() <= most_choices) {
            text = fmt::format("it gives {} choices, where the full list has {}", kept.size(),
                               frame.choices.size());
        } else if (std::memcmp(kept[position], frame.choices[position], kept.stride) != 0 &&
                   (!model_.promising(state, kept[position]) ||
                    model_.gain_after(state, kept[position], 0) !=
                        model_.gain_after(state, frame.choices[position], 0) ||
                    difference(child_by(kept[position]), child_by(frame.choices[position])))) {
            text = fmt::format(
                "choice {} is not the one in the full list; only a tail may be dropped", position);
        } else {
            continue;
        }
        findings_.add("choices",
                      {fmt::format("with {} to beat, {}", model_.value_of(gain - 1).text(), text),
                       trail_.path(frame.id)});
    }
}

// A random few, in which larger subtrees are likelier to stay.
void Explorer::keep_sample(const Frame& frame) {
    const std::size_t place =
        samples_.size() < most_samples ? samples_.size() : random_() % most_samples;
    const bool replaces = place < samples_.size();
    if (replaces && random_() % (samples_[place].future.nodes + 64) > frame.future.nodes / 2)
        return;
    if (frames_.size() > 64 && random_() % frames_.size() > 64)
        return;  // a path takes time to write out
    Sample sample{trail_.path(frame.id), frame.state, frame.gain, frame.future};
    if (replaces) {
        samples_[place] = std::move(sample);
    } else {
        samples_.push_back(std::move(sample));
    }
}

}  // namespace bt::check
