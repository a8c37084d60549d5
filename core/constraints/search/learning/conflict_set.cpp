#include "constraints/search/learning/conflict_set.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <span>
#include <vector>

#include "constraints/model/wording.hpp"
#include "constraints/search/learning/complete_search.hpp"

namespace bt::cp {
namespace {

std::vector<Source> constraints_among(const Description& description,
                                      const std::vector<bool>& enabled) {
    std::vector<Source> statements;
    for (Source index = 0; index < description.statements.size(); ++index) {
        if (!description.notes[index].is_declaration && (enabled.empty() || enabled[index]))
            statements.push_back(index);
    }
    return statements;
}

}  // namespace

class ConflictSet::QuickXplain {
public:
    QuickXplain(ConflictSet& set, const Description& description, MemoryAccount& memory)
        : set_(set), description_(description), memory_(memory) {
        for (const StatementNote& note : description.notes) enabled_.push_back(note.is_declaration);
    }

    void run() {
        std::vector<Source> found = constraints_among(description_, {});
        if (!found.empty()) found = needed(found, true);
        std::ranges::sort(found);
        set_.statements_ = std::move(found);
        set_.is_minimal_ = is_minimal_;
    }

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
            is_minimal_ &= candidates.size() == 1;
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
        if (work_ >= most_work) return is_minimal_ = false;
        work_ += 400 * (description_.domains.size() + description_.statements.size());
        throw_if_stopped();
        const CompiledModel model(description_, false, enabled_, memory_);
        const bt_shared shared{no_gain, 0};
        CompleteSearch search(model, {sizeof(bt_search_setup), false, 1, 0, &shared}, {});
        std::uint32_t event = BT_DIVE_PAUSED;
        for (const std::uint64_t end = work_ + most_work / 30;
             event == BT_DIVE_PAUSED && work_ < end;) {
            throw_if_stopped();
            bt_slice slice{sizeof slice, 1'000'000, UINT64_MAX, 64 << 20, unlimited, 0};
            bt_tally tally{};
            event = search.run(slice, tally);
            work_ += tally.work;
        }
        is_minimal_ &= event != BT_DIVE_PAUSED;
        if (event != BT_DIVE_FINISHED || !model.limits().caveat(no_gain).empty()) return false;
        std::vector<Source> refuted = constraints_among(description_, enabled_);
        if (!set_.statements_ || refuted.size() < set_.statements_->size())
            set_.statements_ = std::move(refuted);
        return true;
    }

    ConflictSet& set_;
    const Description& description_;
    MemoryAccount& memory_;
    std::vector<bool> enabled_;
    std::uint64_t work_ = 0;
    bool is_minimal_ = true;
};

void ConflictSet::shrink(const Description& description, MemoryAccount& memory) {
    QuickXplain(*this, description, memory).run();
}

std::string ConflictSet::text(const Description& description) const {
    constexpr std::size_t most_named = 200;
    constexpr const char* within = " within the domains of the variables";
    const std::vector<Source> found =
        statements_ ? *statements_ : constraints_among(description, {});
    if (found.empty()) return "the domains and definitions of the variables cannot all hold";
    if (found.size() == 1)
        return statement_name(description, found.front()) + " cannot hold" + within;
    std::string text = "these " + std::to_string(found.size()) + " constraints cannot all hold" +
                       within + (is_minimal_ ? ": " : ", and perhaps fewer would do: ");
    const auto label_of = [&](Source index) { return description.notes[index].label; };
    auto next = found.begin();
    for (std::size_t named = 0; next != found.end() && named < most_named; ++named) {
        const auto end = std::find_if(next + 1, found.end(), [&](Source index) {
            return label_of(index) == 0 || label_of(index) != label_of(*next);
        });
        text += (named == 0 ? "" : "; ") + statement_name(description, *next++);
        if (end - next <= 2) continue;
        text += ", and " + std::to_string(end - next) + " more of that name";
        next = end;
    }
    return next != found.end() ? text + "; and more" : text;
}

}  // namespace bt::cp
