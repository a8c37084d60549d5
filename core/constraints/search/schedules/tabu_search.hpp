// Tabu search for a makespan on machines. A task of a critical path moves within its block (Balas
// and Vazacopoulos, 1998) or to another machine (Mastrolilli and Gambardella, 2000). Heads and
// tails give an estimate of each move, so that only the best one is made.
#pragma once

#include <vector>

#include "constraints/search/schedules/schedule.hpp"

namespace bt::cp {

class TabuSearch {
public:
    static bool suits(const Schedule& schedule);
    explicit TabuSearch(Schedule& schedule);

    // `best` is the makespan that a forbidden move may be made to beat. False if it finds no move.
    bool step(Value best, Random& random);
    Value makespan() const { return schedule_.times()[last_]; }
    std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    static constexpr std::uint32_t none = Schedule::none;
    struct Move {
        Value estimate = INT64_MAX;
        std::uint32_t slot = none;
        std::uint32_t passed = none;  // the slot that it moves past, in its block
        // Or else its new mode, and its neighbours there.
        std::uint32_t choice = none, mode = 0, before = none, after = none;
    };

    void find_tails();
    Value head_off_machine(std::uint32_t slot) const;
    Value tail_off_machine(std::uint32_t slot) const;
    Value head_after(std::uint32_t before, const Schedule::Slot& slot) const;
    Value tail_before(const Schedule::Slot& slot, std::uint32_t after) const;
    void try_block(Random& random);
    void try_shift(std::size_t from, std::size_t to, Random& random);
    void try_machines(EventId event, Random& random);
    void try_places(Move move, Random& random);
    void consider(const Move& move, bool is_tabu, Random& random);
    void make(const Move& move, Random& random);
    std::uint64_t& tabu_until(EventId first, std::size_t second);

    Schedule& schedule_;
    EventId last_;
    Lists<std::pair<EventId, std::uint32_t>>
        links_from_;                         // to an event, as its link of this number
    std::vector<Value> tails_, link_tails_;  // by event; the second by its precedences alone
    std::vector<std::uint32_t> next_, first_on_;
    std::vector<Schedule::Critical> path_;
    std::vector<std::uint32_t> block_, moved_;
    std::vector<Value> heads_;
    std::vector<std::uint64_t> tabu_;  // by a hash of two events in their order
    std::uint64_t iteration_ = 0, work_ = 0;
    Move best_move_, any_move_;
    std::uint64_t ties_ = 0, forbidden_ = 0;
    Value aspiration_ = 0;
};

}  // namespace bt::cp
