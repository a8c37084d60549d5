#include "check/explorer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "check/state_signature.hpp"
#include "host/model/whereabouts.hpp"

namespace bt::check {
namespace {

using search::PathTree;

constexpr std::size_t most_choices = 1 << 16;
constexpr std::size_t most_path_bytes = std::size_t{256} << 20;
constexpr std::size_t most_samples = 256;
constexpr std::size_t states_compared = 300;

}  // namespace

Explorer::Explorer(const host::Model& model, Findings& findings, std::uint64_t seed)
    : model_(model), findings_(findings), random_(seed), pairs_(model, paths_, findings) {}

Completions Explorer::explore(const Walk& walk, Clock::time_point deadline) {
    frames_.clear();
    keys_on_path_.clear();
    const std::uint64_t first_state = findings_.coverage.states;
    const std::uint64_t last_state = first_state + walk.states;
    const std::size_t most_depth =
        most_path_bytes / (sizeof(Frame) + 1024 + model_.type().state_size);
    current_ = model_.has_starts() ? paths_.add(PathTree::root, walk.origin) : PathTree::root;
    const host::WhereaboutsQuery whereabouts = [this] {
        return host::Whereabouts{&model_, paths_.path(current_)};
    };
    const host::WhereaboutsScope scope(&whereabouts);
    try {
        std::optional<Completions> finished =
            open(model_.origin(walk.origin).state, current_, 0, walk);
        bool descending = true;
        while (!frames_.empty()) {
            Frame& frame = frames_.back();
            if (finished) {
                descending = false;
                Completions& below = frame.below;
                below.exact &= finished->exact;
                below.count += finished->count;
                below.nodes =
                    std::min<std::uint64_t>(below.nodes + finished->nodes + 1, UINT32_MAX);
                if (finished->best != no_gain) {
                    const Gain whole = gains::add_estimate(frame.child_gain, finished->best, false);
                    const Gain rest = gains::add_estimate(whole, frame.gain, true);
                    frame.completions.emplace_back(frame.position, rest);
                    below.best = std::max(below.best, rest);
                }
            }
            // With cycles, a descent may be as long as the graph is large.
            const bool may_go_on =
                (met_cycle_ ? findings_.coverage.states < first_state + 2000
                            : descending || findings_.coverage.states < last_state) &&
                frames_.size() < most_depth && Clock::now() < deadline && !met_nondeterminism_;
            finished = may_go_on && !frame.untried.empty() ? descend(walk) : close();
        }
        return finished.value_or(Completions{.exact = false});
    } catch (const host::PluginFailure& failure) {
        host::Path path = paths_.path(current_);
        if (const auto& below = failure.path())
            path.insert(path.end(), below->begin(), below->end());
        throw failure.at(std::move(path));
    }
}

// The state's completions when that needs no search. Otherwise it is now the top frame.
std::optional<Completions> Explorer::open(host::State state, PathTree::Id id, Gain gain,
                                          const Walk& walk) {
    Coverage& coverage = findings_.coverage;
    ++coverage.states;
    coverage.depth = std::max<std::uint64_t>(coverage.depth, frames_.size());
    Frame frame{std::move(state), id, gain};
    const void* self = frame.state.get();
    if (!is_steady(frame)) return Completions{.exact = false};
    if (model_.complete(self)) {
        ++coverage.solutions;
        return Completions{.best = model_.final_gain(self, 0), .count = model_.weight(self)};
    }
    if (model_.has_key()) {
        frame.key = model_.key(self);
        if (keys_on_path_.contains(frame.key)) {
            met_cycle_ = true;
            return Completions{.exact = false};
        }
        if (std::optional<Completions> known = pairs_.recall(frame.key, self)) return known;
        keys_on_path_.insert(frame.key);
    }
    frame.choices = model_.choices(self, most_choices + 1);
    frame.below.exact = frame.choices.size() <= most_choices;
    order_choices(frame, walk);
    frames_.push_back(std::move(frame));
    return std::nullopt;
}

void Explorer::order_choices(Frame& frame, const Walk& walk) {
    const void* state = frame.state.get();
    std::vector<std::pair<Gain, std::size_t>> ranked;
    const std::size_t depth = frames_.size();
    frame.on_first_steps = depth < walk.first_steps.size() &&
                           (depth == 0 || (frames_.back().on_first_steps &&
                                           frames_.back().position == walk.first_steps[depth - 1]));
    for (std::size_t position = 0; position < frame.choices.size(); ++position) {
        const void* choice = frame.choices[position];
        if (!under_choice(position, [&] { return model_.promising(state, choice); })) continue;
        auto rank = static_cast<Gain>(random_() >> 2);
        if (frame.on_first_steps && position == walk.first_steps[depth]) {
            rank = unlimited;
        } else if (walk.guided && model_.has_objective()) {
            rank = under_choice(position, [&] { return hope_of(frame, choice); });
        }
        ranked.emplace_back(rank, position);
    }
    std::ranges::shuffle(ranked, random_);
    std::ranges::stable_sort(ranked, {}, &std::pair<Gain, std::size_t>::first);
    for (const auto& entry : ranked) frame.untried.push_back(entry.second);
}

Gain Explorer::hope_of(const Frame& frame, const void* choice) const {
    const std::int64_t value =
        model_.has_total()
            ? 0
            : host::call_plugin(model_.type().value, model_.self(), frame.state.get(), choice);
    const Gain gain = gains::add_estimate(frame.gain, value, model_.minimizes());
    host::State child = frame.state;
    model_.apply(child.get(), choice);
    return model_.complete(child.get()) ? model_.final_gain(child.get(), gain)
                                        : model_.guess(child.get(), gain);
}

std::optional<Completions> Explorer::descend(const Walk& walk) {
    Frame& frame = frames_.back();
    frame.position = frame.untried.back();
    frame.untried.pop_back();
    current_ = paths_.add(frame.id, frame.position);
    const void* choice = frame.choices[frame.position];
    frame.child_gain = frame.gain;
    if (model_.type().value != nullptr) {
        const std::int64_t value =
            host::call_plugin(model_.type().value, model_.self(), frame.state.get(), choice);
        try {
            frame.child_gain = gains::add_value(frame.gain, value, model_.minimizes());
        } catch (const std::overflow_error&) {
            findings_.add("value", {fmt::format("adding {} to the {} so far overflows 64 bits",
                                                value, model_.value_of(frame.gain).digits),
                                    paths_.path(current_)});
            return Completions{.exact = false};
        }
    }
    host::State child = frame.state;
    model_.apply(child.get(), choice);
    if (model_.type().undo != nullptr) test_undo(frame, child.get(), current_);
    return open(std::move(child), current_, frame.child_gain, walk);
}

Completions Explorer::close() {
    Frame& frame = frames_.back();
    current_ = frame.id;
    frame.below.exact &= frame.untried.empty();
    findings_.coverage.solved_exactly += frame.below.exact ? 1 : 0;
    if (model_.has_bound() && frame.below.best != no_gain)
        test_bound(model_, model_.ceiling(frame.state.get(), 0), frame.below.best, paths_, frame.id,
                   findings_);
    if (model_.type().choices_to_beat != nullptr) test_tail(frame);
    pairs_.meet(frame.key, frame.state.get(), frame.id, frame.below);
    keep_sample(frame);
    keys_on_path_.erase(frame.key);
    Completions below = std::move(frame.below);
    frames_.pop_back();
    return below;
}

bool Explorer::is_steady(const Frame& frame) {
    const void* state = frame.state.get();
    const StateSignature first = signature_of(model_, state);
    std::optional<Difference> change = difference(first, signature_of(model_, state));
    if (!change) return true;
    // A child's own member may be the one that wavers; only a steady child puts the blame on apply.
    const host::Choices choices =
        model_.complete(state) ? host::Choices{} : model_.choices(state, most_choices);
    host::Path path = paths_.path(frame.id);
    for (std::size_t position = 0; change->member == "apply" && position < choices.size();
         ++position) {
        if (!model_.promising(state, choices[position])) continue;
        host::State child = frame.state;
        model_.apply(child.get(), choices[position]);
        const StateSignature of_child = signature_of(model_, child.get());
        for (int again = 0; again < 200 && change->member == "apply"; ++again) {
            const std::optional<Difference> own =
                difference(of_child, signature_of(model_, child.get()));
            if (!own || own->member == "apply") continue;
            change = own;
            path.push_back(position);
        }
    }
    findings_.faults.clear();
    findings_.add(change->member,
                  {"it is not deterministic: for the same state, " + change->text, path});
    met_nondeterminism_ = true;
    return false;
}

void Explorer::test_undo(const Frame& frame, const void* child, PathTree::Id child_id) {
    ++findings_.coverage.undos;
    host::State restored(model_, child);
    model_.undo(restored.get(), frame.choices[frame.position]);
    const auto equal = model_.type().equal;
    if (equal != nullptr &&
        host::call_plugin(equal, model_.self(), frame.state.get(), restored.get()))
        return;
    const std::size_t states =
        findings_.coverage.undos < 200 || random_() % 16 == 0 ? states_compared : 0;
    current_ = frame.id;
    const StateSignature before = signature_of(model_, frame.state.get(), states);
    current_ = child_id;
    std::optional<Difference> change;
    try {
        change = difference(before, signature_of(model_, restored.get(), states));
    } catch (const host::PluginFailure& failure) {
        change = Difference{"undo", std::string("a member now fails: ") + failure.what()};
    }
    if (change) {
        findings_.add("undo",
                      {"the last choice is applied and undone, but the state is not as it was: " +
                           change->text,
                       paths_.path(child_id)});
    } else if (equal != nullptr) {
        ++findings_.coverage.undos_with_leftovers;
    }
}

void test_bound(const host::Model& model, Gain promised, Gain best, const PathTree& paths,
                PathTree::Id id, Findings& findings) {
    if (best == no_gain) return;
    ++findings.coverage.bounds;
    if (promised >= best) return;
    findings.add("bound",
                 {fmt::format("it promises that the {} at {} {}, but there is {}",
                              model.has_total() ? "objective is" : "rest adds",
                              model.minimizes() ? "least" : "most", model.value_of(promised).text(),
                              Completions{.best = best}.best_text(model)),
                  paths.path(id)});
}

// Each choice must survive when the value to beat is just short of what it reaches.
void Explorer::test_tail(const Frame& frame) {
    const void* state = frame.state.get();
    const auto child_by = [&](const void* choice) {
        host::State child = frame.state;
        model_.apply(child.get(), choice);
        return signature_of(model_, child.get());
    };
    for (const auto& [position, gain] : frame.completions) {
        ++findings_.coverage.tails;
        const std::int64_t to_beat = gains::value_to_beat(gain - 1, 0, model_.minimizes());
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
                       paths_.path(frame.id)});
    }
}

// A random few, in which larger subtrees are likelier to stay.
void Explorer::keep_sample(const Frame& frame) {
    const std::size_t place =
        samples_.size() < most_samples ? samples_.size() : random_() % most_samples;
    const bool replaces = place < samples_.size();
    if (replaces && random_() % (samples_[place].below.nodes + 64) > frame.below.nodes / 2) return;
    if (frames_.size() > 64 && random_() % frames_.size() > 64)
        return;  // a path takes time to write out
    Sample sample{paths_.path(frame.id), frame.state, frame.gain, frame.below};
    if (replaces) {
        samples_[place] = std::move(sample);
    } else {
        samples_.push_back(std::move(sample));
    }
}

}  // namespace bt::check
