// The usual method for a flow shop, written by hand: iterated greedy (Ruiz and Stuetzle, 2007),
// with Taillard's way to try all the places for a job at once. Usage: iterated_greedy INSTANCE_SEED
// SECONDS SEED
#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "plugins/taillard.hpp"

namespace {

using taillard::jobs;
using taillard::machines;
using Order = std::vector<std::size_t>;

// Puts a job where it lengthens the schedule least, and returns the makespan.
int insert_best(const taillard::Times& times, Order& order, std::size_t job) {
    std::array<std::array<int, machines>, jobs + 1> heads, tails;
    heads[0].fill(0);
    tails[order.size()].fill(0);
    for (std::size_t at = 0, back = order.size(); at < order.size(); ++at, --back) {
        int head = 0;
        int tail = 0;
        for (std::size_t m = 0, last = machines - 1; m < machines; ++m, --last) {
            heads[at + 1][m] = head = std::max(head, heads[at][m]) + times[order[at]][m];
            tails[back - 1][last] = tail =
                std::max(tail, tails[back][last]) + times[order[back - 1]][last];
        }
    }
    std::pair<int, std::size_t> best{INT32_MAX, 0};
    for (std::size_t at = 0; at <= order.size(); ++at) {
        int finish = 0;
        int makespan = 0;
        for (std::size_t m = 0; m < machines; ++m) {
            finish = std::max(finish, heads[at][m]) + times[job][m];
            makespan = std::max(makespan, finish + tails[at][m]);
        }
        best = std::min(best, {makespan, at});
    }
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(best.second), job);
    return best.first;
}

int descend(const taillard::Times& times, Order& order, int makespan, std::mt19937& random) {
    for (int before = INT32_MAX; makespan < before;) {
        before = makespan;
        Order turns = order;
        std::ranges::shuffle(turns, random);
        for (const std::size_t job : turns) {
            std::erase(order, job);
            makespan = insert_best(times, order, job);
        }
    }
    return makespan;
}

}  // namespace

int main(int count, char** words) {
    if (count != 4) return 2;
    const taillard::Times times = taillard::times(std::stoll(words[1]));
    const auto end =
        std::chrono::steady_clock::now() + std::chrono::duration<double>(std::stod(words[2]));
    std::mt19937 random(std::stoul(words[3]));
    const auto total = [&](std::size_t job) {
        return std::accumulate(times[job].begin(), times[job].end(), 0);
    };

    Order longest_first(jobs);
    std::iota(longest_first.begin(), longest_first.end(), 0);
    std::ranges::sort(longest_first, std::greater{}, total);
    Order order;
    int makespan = 0;
    double temperature = 0;
    for (const std::size_t job : longest_first) {
        makespan = insert_best(times, order, job);
        temperature += 0.04 * total(job) / (jobs * machines);
    }
    int best = makespan;
    while (std::chrono::steady_clock::now() < end) {
        Order trial = order;
        Order removed(4);
        for (std::size_t& job : removed) std::erase(trial, job = trial[random() % trial.size()]);
        int its = 0;
        for (const std::size_t job : removed) its = insert_best(times, trial, job);
        its = descend(times, trial, its, random);
        if (std::uniform_real_distribution<>()(random) >= std::exp((makespan - its) / temperature))
            continue;
        order = trial;
        makespan = its;
        best = std::min(best, its);
    }
    std::cout << best << '\n';
}
