// What the host runs on one thread, a slice at a time: a search that learns, and its solutions.
#pragma once

#include <bt/abi.h>

#include <bt/gain.hpp>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "constraints/learning/conflict_search.hpp"
#include "constraints/plain/plain_face.hpp"

namespace bt::cp {

class Learner {
public:
    virtual ~Learner() = default;

    // As in bt_constraints.
    std::uint32_t run(bt_learning& learning, bt_tally& tally);
    const Words& solution() const { return solution_; }
    void guide(std::span<const std::uint64_t> solution);
    virtual void hint(const std::vector<VariableValue>& /*hints*/) {}
    virtual std::string share(bool /*all*/) { return {}; }
    virtual void hear(std::string_view /*bytes*/) {}

protected:
    using Event = ConflictSearch::Event;

    Learner(const PlainFace& face, const bt_learner_setup& setup);

    // Until the work or the nodes of the limit, a solution, or the end. It may lower the ceiling.
    virtual Event search(const Effort& limit, Gain& ceiling) = 0;

    // Only a solution with more gain than this is wanted.
    Gain level() const { return std::max(gains::best_of(*setup_.shared), own_level_); }
    Literal beating(Gain gain) const;
    bool is_out_of(const Effort& limit) const;

    const PlainFace& face_;
    const bt_learner_setup setup_;
    const std::optional<View> gain_;
    ConflictSearch search_;

private:
    Gain take_solution();

    Words solution_;
    Gain own_level_ = no_gain;
    Effort reported_;
};

std::unique_ptr<Learner> make_learner(const PlainFace& face, const bt_learner_setup& setup);

}  // namespace bt::cp
