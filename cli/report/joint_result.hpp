// What the strategies that ran on one instance have shown between them.
#pragma once

#include <optional>
#include <string>

#include "cli/output/formats/json_writer.hpp"
#include "cli/output/formats/summary.hpp"

namespace bt::cli {

class JointResult {
public:
    // Whether this result now stands for them all: it has found more, or as much with a proof.
    bool add(const Summary& result, std::optional<Gain> gain);
    // The verdict on that result, with the best bound of any, and its conflict if it has one.
    void write(JsonWriter& json) const;

private:
    bool is_beaten_by(const Summary& result, std::optional<Gain> gain) const;

    std::optional<Summary> best_;
    std::optional<Gain> gain_;  // of its solution, by the last objective that it searched
    std::optional<Decimal> bound_;
};

}  // namespace bt::cli
