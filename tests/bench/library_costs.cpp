// What a call to bt::solve costs beyond its search, and how soon it returns after a stop.
#include <algorithm>
#include <bt/solve.hpp>
#include <chrono>
#include <iostream>
#include <ranges>
#include <thread>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

struct Permutations {
    static constexpr auto sense = bt::Sense::minimize;
    using State = std::uint64_t;
    using Choice = int;
    int size;

    static State root() { return 0; }
    auto choices(State /*s*/) const { return std::views::iota(0, size); }
    static bool promising(State s, Choice c) { return (s >> c & 1) == 0; }
    static void apply(State& s, Choice c) { s |= State{1} << c; }
    bool complete(State s) const { return std::popcount(s) == size; }
    static std::int64_t value(State s, Choice c) {
        return (std::popcount(s) * 37 + 11) * (c + 5) % 101;
    }
    static State key(State s) { return s; }
};

// The whole call, on a tree of two nodes.
double median_microseconds(const bt::Options& options) {
    std::vector<Clock::duration> times(2001);
    for (Clock::duration& time : times) {
        const Clock::time_point start = Clock::now();
        bt::solve(Permutations{1}, options);
        time = Clock::now() - start;
    }
    std::ranges::sort(times);
    return std::chrono::duration<double, std::micro>(times[times.size() / 2]).count();
}

double milliseconds_to_stop(const std::string& strategy) {
    std::stop_source source;
    Clock::time_point asked;
    std::jthread stopper([&] {
        std::this_thread::sleep_for(std::chrono::seconds(1));
        asked = Clock::now();
        source.request_stop();
    });
    bt::solve(Permutations{60}, {.strategy = strategy, .stop = source.get_token()});
    const Clock::time_point returned = Clock::now();
    stopper.join();
    return std::chrono::duration<double, std::milli>(returned - asked).count();
}

}  // namespace

int main() {
    double dearest = 0;
    double latest = 0;
    for (const std::string& strategy : bt::strategy_names(bt::Goal::best)) {
        dearest = std::max(dearest, median_microseconds({.strategy = strategy, .threads = 1}));
        latest = std::max(latest, milliseconds_to_stop(strategy));
    }
    std::cout << median_microseconds({.threads = 1}) << ' ' << dearest << ' '
              << median_microseconds({.threads = 1, .limits = {.time = std::chrono::seconds(1)}})
              << ' ' << latest << '\n';
}
