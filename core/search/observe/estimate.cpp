#include "search/observe/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "host/failure.hpp"
#include "host/model/kernels.hpp"
#include "search/job/cycle_watch.hpp"

namespace bt::search {
namespace {

using host::Path;

struct Sizes {
    long double nodes = 0, solutions = 0, seconds = 0;
};

class Samples {
public:
    void add(long double sample) {
        ++count_;
        sum_ += sample;
        squares_ += sample * sample;
        greatest_ = std::max(greatest_, sample);
    }

    Estimated summary(long double seen) const {
        const long double mean = std::max(seen, sum_ / count_);
        const long double error = count_ < 2
                                      ? mean
                                      : std::sqrt(std::max(0.0L, squares_ - sum_ * sum_ / count_) /
                                                  (count_ - 1) / count_);
        const bool trusted = count_ >= 30 && sum_ > 0 && error <= mean / 5 && greatest_ <= sum_ / 5;
        const auto narrow = [](long double number) {
            return number <= 1e308L ? static_cast<double>(number) : HUGE_VAL;
        };
        return {narrow(mean), narrow(std::max(seen, mean - 2 * error)),
                sum_ > 0 ? narrow(mean + 2 * error) : HUGE_VAL,
                trusted && std::isfinite(narrow(mean))};
    }

private:
    long double count_ = 0, sum_ = 0, squares_ = 0, greatest_ = 0;
};

class Sampler {
public:
    Sampler(const host::Model& model, std::uint64_t seed)
        : model_(model), dive_(model, shared_, nullptr, true), random_(seed) {
        cycles_.refuse_for("dfs");
    }

    // As much of the whole tree as fits in this time. True if that is all of it.
    bool search_whole(Seconds time, Sizes& sizes) {
        const Clock::time_point end = Clock::now() + on_the_clock(time);
        for (std::uint64_t index = 0; index < model_.origin_count(); ++index) {
            const host::Origin origin = model_.origin(index);
            sizes.nodes += 1;
            if (model_.complete(origin.state.get())) {
                sizes.solutions += weight_of(origin.weight, origin.state);
            } else if (Clock::now() >= end ||
                       !search_below(model_.has_starts() ? Path{index} : Path{}, origin.weight, end,
                                     sizes)) {
                return false;
            }
        }
        return true;
    }

    Sizes sample(double seconds_a_node, Clock::time_point end) {
        place_ = next_place_ += golden_step;
        const std::uint64_t index = pick(model_.origin_count());
        auto [state, weight] = model_.origin(index);
        Path path = model_.has_starts() ? Path{index} : Path{};
        auto stands_for = static_cast<long double>(model_.origin_count());
        Sizes sum;
        Gain gain = 0;
        for (double failures = 0;;) {
            sum.nodes += stands_for;
            sum.seconds += stands_for * seconds_a_node;
            if (model_.complete(state.get())) {
                sum.solutions += stands_for * weight_of(weight, state);
                break;
            }
            if (optimising() && model_.ceiling(state.get(), gain) <= gains::cut_level(shared_.best))
                break;
            if (static_cast<double>(path.size()) >= dive_from_ && Clock::now() < end) {
                if (Sizes below; search_below(path, weight, Clock::now() + longest_dive, below)) {
                    dive_from_ -= 0.02;
                    return {sum.nodes + stands_for * below.nodes,
                            sum.solutions + stands_for * below.solutions,
                            sum.seconds + stands_for * below.seconds};
                }
                dive_from_ += ++failures * 0.5;
            }
            const std::size_t children = descend(state, path, gain);
            if (children == 0) break;
            stands_for *= static_cast<long double>(children);
        }
        dive_from_ -= 0.02;
        return sum;
    }

private:
    static constexpr std::chrono::milliseconds longest_dive{2};
    // Steps of the golden ratio spread the descents evenly, and each is still equally likely
    // anywhere.
    static constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

    bool optimising() const { return model_.goal() == Goal::best; }

    long double weight_of(std::uint64_t start_weight, const host::State& state) const {
        return static_cast<long double>(start_weight) *
               static_cast<long double>(model_.weight(state.get()));
    }

    // A descent is a place between 0 and 1, and each pick uses up some of its digits.
    std::uint64_t pick(std::uint64_t count) {
        __extension__ using Wide = unsigned __int128;
        const Wide scaled = Wide{place_} * count;
        place_ = static_cast<std::uint64_t>(scaled) + random_() % count;
        return static_cast<std::uint64_t>(scaled >> 64);
    }

    // Takes a promising choice at random, and returns how many there were.
    std::size_t descend(host::State& state, Path& path, Gain& gain) {
        const host::Choices choices = model_.useful_choices(state.get(), gain, shared_.best);
        if (choices.size() == host::Choices::too_many)
            throw host::UserFailure(
                "a state has 2^20 choices or more, which is too many to sample");
        std::vector<std::uint64_t> promising;
        for (std::uint64_t position = 0; position < choices.size(); ++position) {
            if (model_.promising(state.get(), choices[position])) promising.push_back(position);
        }
        if (promising.empty()) return 0;
        const std::uint64_t taken = promising[pick(promising.size())];
        path.push_back(taken);
        gain = model_.gain_after(state.get(), choices[taken], gain);
        model_.apply(state.get(), choices[taken]);
        return promising.size();
    }

    bool search_below(const Path& path, std::uint64_t weight, Clock::time_point end, Sizes& sizes) {
        dive_.begin({.path = path});
        const Clock::time_point start = Clock::now();  // a run does not replay each subtree's path
        for (std::uint64_t slice = 16;; slice = std::min<std::uint64_t>(2 * slice, 4096)) {
            auto tally = host::sized<bt_tally>();
            const host::DiveEvent event =
                dive_.run({sizeof(bt_budget), slice, UINT64_MAX, UINT64_MAX}, tally);
            if (event != host::DiveEvent::finished && cycles_.wants(tally.depth))
                cycles_.look_at(dive_.untried().path);
            const bool found = event == host::DiveEvent::solution;
            if (found && optimising()) shared_.best = tally.gain;
            sizes.nodes += static_cast<long double>(tally.nodes);
            sizes.solutions += static_cast<long double>(weight) *
                               (std::ldexp(static_cast<long double>(tally.count_high), 64) +
                                static_cast<long double>(tally.count_low) + (found ? 1 : 0));
            const Clock::time_point now = Clock::now();
            if (event != host::DiveEvent::finished && now < end) continue;
            sizes.seconds += Seconds(now - start).count();
            return event == host::DiveEvent::finished;
        }
    }

    const host::Model& model_;
    bt_shared shared_{no_gain, 0};
    StopFlag never_stopped_{shared_};
    CycleWatch cycles_{model_, false, never_stopped_};
    host::Dive dive_;
    std::mt19937_64 random_;
    std::uint64_t next_place_ = random_(), place_ = 0;
    double dive_from_ = 0;  // a depth, which rises when a dive is too long and sinks otherwise
};

Estimated exactly(long double number) {
    const auto value = static_cast<double>(number);
    return {value, value, value, true};
}

}  // namespace

Estimate estimate(const host::Model& model, Seconds time, std::uint64_t seed) try {
    const Clock::time_point end = Clock::now() + on_the_clock(time);
    const bool optimising = model.goal() == Goal::best;
    Sampler sampler(model, seed);
    Estimate result;
    // Under `best` this also finds a value to cut by, and the estimate rests on that.
    Sizes seen;
    if (sampler.search_whole(time * (optimising ? 0.5 : 0.15), seen)) {
        result = {exactly(seen.nodes), exactly(seen.solutions), exactly(seen.seconds), 0};
    } else {
        Samples nodes;
        Samples solutions;
        Samples seconds;
        do {
            const Sizes sample =
                sampler.sample(static_cast<double>(seen.seconds / seen.nodes), end);
            nodes.add(sample.nodes);
            solutions.add(sample.solutions);
            seconds.add(sample.seconds);
            ++result.samples;
        } while (Clock::now() < end);
        result = {nodes.summary(seen.nodes), solutions.summary(seen.solutions),
                  seconds.summary(seen.seconds), result.samples};
        result.may_shrink =
            optimising && (model.has_bound() || model.type().choices_to_beat != nullptr);
        if (result.may_shrink) {
            result.nodes.low = static_cast<double>(seen.nodes);
            result.seconds.low = static_cast<double>(seen.seconds);
        }
    }
    if (optimising) result.solutions.reset();
    return result;
} catch (const host::EndlessStrategy&) {
    throw host::UserFailure(
        "estimate cannot predict the search of a model with cycles; run it with a time limit");
}

}  // namespace bt::search
