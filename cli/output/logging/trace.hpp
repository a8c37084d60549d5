// --trace: a depth-first search as indented lines on standard error.
#pragma once

#include <cstdint>

#include "search/observe/tracer.hpp"

namespace bt::cli {

class Trace : public search::Tracer {
public:
    // For the whole run.
    explicit Trace(std::uint64_t most_steps)
        : most_steps_(most_steps), wants_more_(most_steps != 0) {}

    void begin(std::uint64_t instance) const;
    bool wants_more() const override { return wants_more_; }
    void hear(const host::Model& model, const search::Step& step) override;

private:
    std::uint64_t most_steps_;
    std::uint64_t steps_ = 0;
    bool wants_more_;
};

}  // namespace bt::cli
