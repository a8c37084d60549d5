// A solution as a list of choices, and trials of changes to that list. It keeps states along the
// path, so a trial starts near its first change, and may stop where it meets the old path again.
#pragma once

#include <bt/abi.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/model/follower.hpp"
#include "search/improve/replay/node_lease.hpp"
#include "search/tables/state_store.hpp"

namespace bt::search {

// What a replay does when the next wanted choice is not offered, or not promising. When a rule
// finds no wanted choice to take, the model's most valuable choice stands in.
enum class Repair : std::uint8_t {
    give_up,
    defer,      // takes the next wanted one that it can, and keeps this for later
    replace,    // drops it
    any_order,  // takes the wanted ones in whatever order the model offers them
};

// The solution that these steps lead to from a root that is not complete, if each can be taken.
std::optional<ValuedPath> replay_steps(const host::Model& model, host::Follower& follower,
                                       std::vector<bt_step> steps);

// Of a path of this length. Where paths need not end, a repair could go on for ever.
inline std::size_t longest_repair(std::size_t length) { return 8 * length + (1 << 16); }

class PathTrial {
public:
    PathTrial(Context& context, const host::IdRule& id_rule, NodeLease& lease);

    // Each of these is false if the job stops first, and nothing else may be called then.
    // The path is a solution.
    bool load(const Path& path);
    // Makes a solution of the most valuable choices, with no backing up. False at a dead end too.
    bool load_greedy();

    std::span<const bt_step> steps() const { return steps_; }
    Gain gain() const { return gain_; }

    // Begins a trial that keeps the steps before this depth, and gives the state there. Null if the
    // job has stopped.
    const void* begin(std::size_t depth);
    Gain gain_so_far() const { return list_.gain; }
    // A copy of the steps, to be changed from that depth on.
    std::vector<bt_step>& wanted() { return wanted_; }
    // Replays them; they are as they were from `end` on. Nothing if they lead to no solution. A
    // gain below `least` may be only an estimate. Unless `least` is `no_gain`, a trial that can
    // only equal the current solution or lose to it may be dropped.
    std::optional<Gain> finish(std::size_t end, Repair repair, Gain least);
    // How many of that trial's steps differ from those of the current solution.
    std::size_t steps_changed() const;
    bool has_rejoined() const { return has_rejoined_; }
    // Makes that trial's solution the current one.
    void accept();

    // Replays steps from the root, on no one's word, and whether or not the job has stopped.
    std::optional<ValuedPath> confirm(std::span<const bt_step> steps);

    host::Follower& follower() { return by_id_; }
    // In units of about one step of a replay.
    double work() const {
        return static_cast<double>(lease_.total() + other_work_) +
               static_cast<double>(list_.offered) / 8;
    }
    void add_work(std::uint64_t work) { other_work_ += work; }

private:
    enum class Comparison : std::uint8_t { unrelated, same_future, dominated };

    void restore_wanted();
    void start_at(std::size_t saved);
    bool retrace(std::size_t depth);
    host::Followed follow(host::Follower& follower, std::size_t until);
    host::Followed take_most_valuable();
    Comparison compare_with_old_path(bool is_losing, bool seeks_dominance);
    bool save_states(std::size_t from, std::size_t end);

    Context& context_;
    const host::Model& model_;
    NodeLease& lease_;
    host::Follower by_id_, by_position_;

    std::vector<bt_step> steps_;
    std::vector<bt_step> positions_;  // the same steps, each known by its position
    Gain gain_ = 0;
    std::size_t stride_ = 1;  // the depths whose states are saved are its multiples
    std::size_t begun_ = 0, accepted_steps_ = 0;
    StateStore saved_;
    std::vector<Gain> saved_gains_;
    system::Reservation reservation_;
    std::uint64_t copy_cost_ = 0, other_work_ = 0;

    host::State state_;
    std::vector<bt_step> wanted_, taken_;
    bt_follow list_;
    std::size_t from_ = 0, changed_end_ = 0;
    bool has_rejoined_ = false;
    Gain trial_gain_ = 0;
    std::string names_;
};

}  // namespace bt::search
