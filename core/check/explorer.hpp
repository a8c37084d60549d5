// Walks the tree through the plain members, trusting no promise, and holds each promise against
// what it finds. Small subtrees are solved exactly; above them, the best completion seen is still
// enough to expose a bound.
#pragma once

#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "check/findings.hpp"
#include "check/state_pairs.hpp"
#include "check/state_signature.hpp"
#include "search/tables/path_tree.hpp"
#include "system/units.hpp"

namespace bt::check {

struct Walk {
    std::uint64_t origin = 0;
    host::Path first_steps{};  // followed before any other choice
    bool guided = false;       // the most hopeful choice first, rather than a random one
    std::uint64_t states = 0;  // after which it only finishes its descent
};

// A state to look at again: on other threads, and through the kernels.
struct Sample {
    host::Path path;
    host::State state;
    Gain gain;
    Completions below;
};

// Of the state at `id`. Both gains are of what remains; `best` is that of some completion, if any.
void test_bound(const host::Model& model, Gain promised, Gain best, const search::PathTree& paths,
                search::PathTree::Id id, Findings& findings);

class Explorer {
public:
    Explorer(const host::Model& model, Findings& findings, std::uint64_t seed);

    Completions explore(const Walk& walk, Clock::time_point deadline);

    const std::vector<Sample>& samples() const { return samples_; }
    // Two calls gave two answers, so nothing else that was found can be trusted.
    bool met_nondeterminism() const { return met_nondeterminism_; }
    bool met_cycle() const { return met_cycle_; }  // a key has repeated along a path

private:
    struct Frame {
        host::State state;
        search::PathTree::Id id;
        Gain gain;
        host::Choices choices{};
        std::vector<std::size_t> untried{};  // promising positions, the next one last
        std::vector<std::pair<std::size_t, Gain>> completions{};  // the best seen, by position
        std::string key{};
        std::size_t position = 0;  // of the child that is open
        Gain child_gain = 0;
        bool on_first_steps = false;
        Completions below{};
    };

    std::optional<Completions> open(host::State state, search::PathTree::Id id, Gain gain,
                                    const Walk& walk);
    void order_choices(Frame& frame, const Walk& walk);
    Gain hope_of(const Frame& frame, const void* choice) const;
    std::optional<Completions> descend(const Walk& walk);
    Completions close();

    bool is_steady(const Frame& frame);
    void test_undo(const Frame& frame, const void* child, search::PathTree::Id child_id);
    void test_tail(const Frame& frame);
    void keep_sample(const Frame& frame);

    const host::Model& model_;
    Findings& findings_;
    std::mt19937_64 random_;
    search::PathTree paths_;
    StatePairs pairs_;
    std::vector<Frame> frames_;
    std::set<std::string> keys_on_path_;
    search::PathTree::Id current_ = search::PathTree::root;  // where a failure's path starts
    std::vector<Sample> samples_;
    bool met_nondeterminism_ = false, met_cycle_ = false;
};

}  // namespace bt::check
