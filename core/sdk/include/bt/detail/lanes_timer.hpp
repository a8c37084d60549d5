// Times the search with lanes and without, and mostly uses the faster. Lanes can lose: the compiler
// may not have vectorised the members, or solutions may be too many. The clock cannot change a
// result or a statistic, for both ways visit the same nodes.
#pragma once

#include <algorithm>
#include <bt/detail/clock.hpp>
#include <cstdint>

namespace bt::detail {

class LanesTimer {
public:
    bool lanes_run() const { return lanes_run_; }

    // What one subtree may be expected to hold, or 0 until a speed is known. While the lanes are
    // losing, their laps are kept short.
    double most_nodes() const {
        return lanes_speed_ >= dive_speed_ ? lanes_speed_ * 0.01 : dive_speed_ * 0.001;
    }

    void start() { started_ = seconds_now(); }

    void stop(std::uint64_t nodes) {
        lap_seconds_ += seconds_now() - started_;
        lap_nodes_ += static_cast<double>(nodes);
        if (lap_seconds_ < shortest_lap) return;
        // A lap in which the thread was put aside for long can do no more than halve a speed.
        double& speed = lanes_run_ ? lanes_speed_ : dive_speed_;
        const double of_lap = lap_nodes_ / lap_seconds_;
        speed = speed == 0 ? of_lap : (speed + of_lap) / 2;

        // The loser's share of the time halves with each turn, until it wins or the share is tiny.
        const bool lanes_lead = lanes_speed_ >= dive_speed_;
        if (turn_of_loser_)
            share_ = lanes_run_ == lanes_lead ? first_share : std::max(share_ / 2, least_share);
        const bool is_doubtful = dive_speed_ == 0 && lanes_speed_ < doubtful_speed;
        owed_ += lap_seconds_ * (turn_of_loser_ ? -1 : is_doubtful ? 4 * share_ : share_);
        turn_of_loser_ = owed_ > 0;
        lanes_run_ = lanes_lead != turn_of_loser_;
        lap_seconds_ = lap_nodes_ = 0;
    }

private:
    static constexpr double shortest_lap = 0.0003;  // seconds
    static constexpr double first_share = 1.0 / 32, least_share = 1.0 / 256;
    static constexpr double doubtful_speed = 20e6;  // slower lanes are compared sooner

    double lanes_speed_ = 0, dive_speed_ = 0;  // nodes a second; 0 until measured
    bool lanes_run_ = true;
    bool turn_of_loser_ = false;
    double share_ = first_share;
    double owed_ = -shortest_lap;  // seconds, to the loser
    double started_ = 0, lap_seconds_ = 0, lap_nodes_ = 0;
};

}  // namespace bt::detail
