// Times two methods of searching in turn, and mostly takes the faster. The clock cannot change a
// result or a statistic, for both visit the same nodes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ctime>

namespace bt::detail {

// Not <chrono>, which is slow to compile.
inline double seconds_now() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

class MethodTimer {
public:
    bool takes_first() const { return takes_first_; }
    // In nodes a second; 0 until measured.
    double first_speed() const { return first_speed_; }
    double second_speed() const { return second_speed_; }

    void record(std::uint64_t nodes, double seconds) {
        lap_seconds_ += seconds;
        lap_nodes_ += static_cast<double>(nodes);
        if (lap_seconds_ < shortest_lap) return;
        // A lap in which the thread was put aside for long can do no more than halve a speed.
        double& speed = takes_first_ ? first_speed_ : second_speed_;
        const double of_lap = lap_nodes_ / lap_seconds_;
        speed = speed == 0 ? of_lap : (speed + of_lap) / 2;

        // The loser's share of the time halves with each turn, until it wins or the share is tiny.
        const bool first_leads = first_speed_ >= second_speed_;
        if (turn_of_loser_)
            share_ = takes_first_ == first_leads ? first_share : std::max(share_ / 2, least_share);
        const bool is_doubtful = second_speed_ == 0 && first_speed_ < doubtful_speed;
        owed_ += lap_seconds_ * (turn_of_loser_ ? -1 : is_doubtful ? 4 * share_ : share_);
        turn_of_loser_ = owed_ > 0;
        takes_first_ = first_leads != turn_of_loser_;
        lap_seconds_ = lap_nodes_ = 0;
    }

private:
    static constexpr double shortest_lap = 0.0003;  // seconds
    static constexpr double first_share = 1.0 / 32, least_share = 1.0 / 256;
    static constexpr double doubtful_speed = 20e6;  // below it, the second is tried sooner

    double first_speed_ = 0, second_speed_ = 0;
    bool takes_first_ = true;
    bool turn_of_loser_ = false;
    double share_ = first_share;
    double owed_ = -shortest_lap;  // seconds, to the loser
    double lap_seconds_ = 0, lap_nodes_ = 0;
};

}  // namespace bt::detail
