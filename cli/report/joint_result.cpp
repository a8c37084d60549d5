#include "cli/report/joint_result.hpp"

#include <algorithm>
#include <cmath>

#include "cli/output/formats/text_format.hpp"
#include "cli/report/cells.hpp"
#include "search/job/incumbent.hpp"

namespace bt::cli {
namespace {

Gain as_gain(Decimal value, const solver::Figures& result) {
    return result.minimizes ? -value.digits : value.digits;
}

bool has_proof(const solver::Figures& result) {
    return result.status != Status::feasible && result.status != Status::unknown;
}

// How many of its objectives, from the first, are known to be at their best.
std::size_t objectives_proved(const solver::Figures& result) {
    std::size_t count = 0;
    while (count < std::min(result.objectives.size(), result.bounds.size()) &&
           result.bounds[count] && result.bounds[count]->digits == result.objectives[count].digits)
        ++count;
    return count;
}

void write_conflict(JsonWriter& json, const Conflict& conflict, const std::string& reason) {
    std::vector<std::string> rules = conflict.labels;
    for (const std::size_t position : conflict.assumptions)
        rules.push_back("assumption " + std::to_string(position + 1));
    rules.insert(rules.end(), conflict.unlabelled.begin(), conflict.unlabelled.end());
    constexpr std::size_t most_rules = 200;
    json.object("conflict")
        .number("size", rules.size())
        .boolean("isMinimal", conflict.is_minimal)
        .text("reason", shortened(reason, 20'000));
    rules.resize(std::min(rules.size(), most_rules));
    write_cells(json, "rules", rules);
    json.close();
}

}  // namespace

bool JointResult::is_beaten_by(const Summary& result, std::optional<Gain> gain) const {
    if (has_found_more(result, *best_) || has_found_more(*best_, result))
        return has_found_more(result, *best_);
    if (has_proof(result) != has_proof(*best_)) return has_proof(result);
    if (result.objectives.size() > 1 && objectives_proved(result) != objectives_proved(*best_))
        return objectives_proved(result) > objectives_proved(*best_);
    return result.goal == Goal::best && gain > gain_;
}

bool JointResult::add(const Summary& result, std::optional<Gain> gain) {
    if (result.bound && (!bound_ || as_gain(*result.bound, result) < as_gain(*bound_, result)))
        bound_ = result.bound;
    if (best_ && !is_beaten_by(result, gain)) return false;
    best_ = result;
    gain_ = gain;
    return true;
}

void JointResult::write(JsonWriter& json) const {
    if (!best_) {
        json.text("verdict", "").null("conflict");
        return;
    }
    solver::Conclusion joint;
    static_cast<solver::Figures&>(joint) = *best_;
    if (bound_ && !has_proof(joint)) {
        joint.bounds.resize(std::max<std::size_t>(joint.bounds.size(), 1));
        joint.bound = joint.bounds.front() = bound_;
        if (joint.objective) {
            const double gap =
                search::relative_gap(as_gain(*joint.objective, joint), as_gain(*bound_, joint));
            joint.gap = std::isfinite(gap) ? std::optional(gap) : std::nullopt;
        }
    }
    if (joint.conflict) {
        write_conflict(json, *joint.conflict, joint.reason);
        joint.reason.clear();
    } else {
        json.null("conflict");
    }
    json.text("verdict", verdict(joint));
}

}  // namespace bt::cli
