#include "constraints/learning/conflict_set.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "constraints/learning/whole_learner.hpp"
#include "constraints/model/wording.hpp"

namespace bt::cp {
namespace {

class ConflictSet {
public:
    explicit ConflictSet(const Description& description) : description_(description) {
        std::vector<Source> candidates;
        for (const Statement& statement : description.statements) {
            if (!statement.is_declaration)
                candidates.push_back(static_cast<Source>(enabled_.size()));
            enabled_.push_back(statement.is_declaration);
        }
        if (!candidates.empty()) found = needed(candidates, true);
    }

    std::vector<Source> found;
    bool is_least = true;

private:
    // About ten seconds in all.
    static constexpr std::uint64_t most_work = 3'000'000'000;

    void enable(std::span<const Source> statements, bool is_enabled) {
        for (const Source index : statements) enabled_[index] = is_enabled;
    }

    // The enabled statements and the candidates have no solution together.
    std::vector<Source> needed(std::span<const Source> candidates, bool has_grown) {
        if (has_grown && is_refuted()) return {};
        if (candidates.size() == 1 || work_ >= most_work) {
            is_least &= candidates.size() == 1;
            return {candidates.begin(), candidates.end()};
        }
        const std::span<const Source> first = candidates.first(candidates.size() / 2);
        enable(first, true);
        const std::vector<Source> later = needed(candidates.subspan(first.size()), true);
        enable(first, false);
        enable(later, true);
        std::vector<Source> result = needed(first, !later.empty());
        enable(later, false);
        result.insert(result.end(), later.begin(), later.end());
        return result;
    }

    bool is_refuted() {
        if (work_ >= most_work) return is_least = false;
        work_ += 400 * (description_.domains.size() + description_.statements.size());
        const PlainFace face(description_, false, enabled_);
        const bt_shared shared{no_gain, 0};
        WholeLearner learner(face, {sizeof(bt_learner_setup), BT_LEARN_WHOLE, false, 1, 0, &shared},
                             {});
        bt_learning learning{sizeof learning, most_work / 30, UINT64_MAX, 64 << 20, unlimited, 0};
        bt_tally tally{};
        const std::uint32_t event = learner.run(learning, tally);
        work_ += tally.work;
        is_least &= event != BT_DIVE_PAUSED;
        return event == BT_DIVE_FINISHED && face.model().limits().caveat(no_gain).empty();
    }

    const Description& description_;
    std::vector<bool> enabled_;
    std::uint64_t work_ = 0;
};

}  // namespace

std::string explain_conflict(const Description& description) {
    constexpr std::size_t most_named = 200;
    constexpr const char* within = " within the domains of the variables";
    const ConflictSet set(description);
    if (set.found.empty()) return "the domains and definitions of the variables cannot all hold";
    if (set.found.size() == 1)
        return statement_name(description, set.found.front()) + " cannot hold" + within;
    std::string text = "these " + std::to_string(set.found.size()) +
                       " constraints cannot all hold" + within +
                       (set.is_least ? ": " : ", and perhaps fewer would do: ");
    const auto label_of = [&](Source index) { return description.statements[index].label; };
    auto next = set.found.begin();
    for (std::size_t named = 0; next != set.found.end() && named < most_named; ++named) {
        const auto end = std::find_if(next + 1, set.found.end(), [&](Source index) {
            return label_of(index) == 0 || label_of(index) != label_of(*next);
        });
        text += (named == 0 ? "" : "; ") + statement_name(description, *next++);
        if (end - next <= 2) continue;
        text += ", and " + std::to_string(end - next) + " more of that name";
        next = end;
    }
    return next != set.found.end() ? text + "; and more" : text;
}

}  // namespace bt::cp
