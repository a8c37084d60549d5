// From a contradiction to a clause that prevents it: the first unique implication point, over
// bounds. Each literal is only as strong as the contradiction needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "constraints/engine/engine.hpp"
#include "constraints/search/cdcl/activity.hpp"

namespace bt::cp {

struct Nogood {
    // The first literal follows at `level`, where the second was the last to become false.
    std::vector<Literal> clause;
    std::size_t level = 0;
    std::size_t glue = 0;
};

class Analysis {
public:
    Analysis(Engine& engine, Activity& activity);

    // What holds at the base level is taken as given. Null if that alone is contradictory.
    const Nogood* analyse(std::size_t base_level);
    // The decisions that together have made these literals true.
    std::vector<Literal> decisions_behind(std::vector<Literal> literals);
    void forget_from(std::size_t position) { known_ = std::min(known_, position); }

private:
    struct Note {
        Value needed;
        std::uint32_t level;
        enum : std::uint8_t { none, wanted, not_implied } mark;
    };

    void note_levels();
    void want(Literal literal);
    void explain(std::uint32_t position, Value bound);
    void minimise();
    bool follows(std::uint32_t position, Value bound, unsigned depth);
    void imply(Var var, Value bound);
    void write_nogood(std::uint32_t last);

    Engine& engine_;
    Activity& activity_;
    std::vector<Note> notes_;  // by position on the trail
    std::size_t known_ = 0;    // the notes before this have their level
    std::size_t base_end_ = 0, level_start_ = 0;
    std::size_t open_ = 0;  // wanted changes at the level of the contradiction
    std::vector<Literal> reasons_;
    std::vector<std::uint32_t> earlier_;  // the wanted changes at lower levels
    std::vector<std::uint32_t> marked_;
    std::vector<std::uint32_t> first_wanted_;  // by level
    std::vector<Value> implied_;               // by signed variable: what the clause so far gives
    std::vector<Var> raised_;
    std::size_t allowance_ = 0;
    std::size_t walked_ = 0;  // at most this many changes, since the last look for a stop
    Nogood nogood_;
};

}  // namespace bt::cp
