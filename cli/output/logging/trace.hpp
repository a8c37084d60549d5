// --trace: a depth-first search as indented lines on standard error.
#pragma once

#include <fmt/format.h>

#include <cstdint>

#include "cli/config/units.hpp"
#include "cli/output/logging/log.hpp"
#include "search/observe/tracer.hpp"

namespace bt::cli {

class Trace : public search::Tracer {
public:
    // For the whole run.
    explicit Trace(std::uint64_t most_steps)
        : most_steps_(most_steps), wants_more_(most_steps != 0) {}

    void begin(std::uint64_t instance) const {
        if (instance > 1) log::plain_line(fmt::format("instance {}", instance));
    }

    bool wants_more() const override { return wants_more_; }

    void hear(const host::Model& model, const search::Step& step) override {
        if (steps_++ == most_steps_) {
            wants_more_ = false;
            log::plain_line(
                fmt::format("the trace stops after {} steps, and the search goes on; --set "
                            "trace.steps=N shows more",
                            grouped(most_steps_)));
            return;
        }
        // Past this the indent would fill the screen, so the depth is written out.
        constexpr std::size_t deepest_indent = 30;
        log::plain_line(std::string(2 * (std::min(step.depth, deepest_indent) - 1), ' ') +
                        (step.depth > deepest_indent ? fmt::format("[{}] ", step.depth) : "") +
                        step_text(model, step));
    }

private:
    static std::string step_text(const host::Model& model, const search::Step& step) {
        using Kind = search::Step::Kind;
        switch (step.kind) {
            case Kind::tried: return "try " + step.words;
            case Kind::refused: return step.words + " refused";
            case Kind::cut:
                return fmt::format("{} cut by bound: at best {}", step.words,
                                   model.value_of(step.ceiling).text());
            case Kind::remembered: return step.words + " found in the memo";
            case Kind::dead_end: return "dead end; back up from " + step.words;
            case Kind::back_up: return "back up from " + step.words;
            case Kind::solution: break;
        }
        return step.words + " solution" +
               (model.goal() == Goal::best ? ", objective " + model.value_of(step.gain).text()
                                           : "");
    }

    std::uint64_t most_steps_;
    std::uint64_t steps_ = 0;
    bool wants_more_;
};

}  // namespace bt::cli
