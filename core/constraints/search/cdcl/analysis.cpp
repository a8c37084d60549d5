#include "constraints/search/cdcl/analysis.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <map>
#include <stdexcept>

namespace bt::cp {

Analysis::Analysis(Engine& engine, Activity& activity) : engine_(engine), activity_(activity) {}

void Analysis::note_levels() {
    const std::size_t size = engine_.trail().size();
    if (notes_.capacity() < size) notes_.reserve(2 * size);
    // To clear the notes of a very long trail all at once would overrun a time limit.
    constexpr std::size_t most_at_once = 1 << 20;
    while (notes_.size() < size) {
        notes_.resize(std::min(size, notes_.size() + most_at_once));
        if (notes_.size() < size) throw_if_stopped();
    }
    std::size_t position = size;
    for (auto level = static_cast<std::uint32_t>(engine_.level()); position > known_; --level) {
        const std::size_t start = level == 0 ? 0 : engine_.first_position_after(level - 1);
        while (position > std::max(start, known_)) notes_[--position].level = level;
    }
    known_ = size;
    first_wanted_.resize(std::max(first_wanted_.size(), engine_.level() + 1), UINT32_MAX);
}

inline void Analysis::want(Literal literal) {
    const std::uint32_t origin = engine_.origin_of(literal);
    if (origin <= base_end_) return;
    Note& note = notes_[origin - 1];
    if (note.mark == Note::wanted) {
        note.needed = std::max(note.needed, literal.bound);
        return;
    }
    note.mark = Note::wanted;
    note.needed = literal.bound;
    activity_.bump(literal);
    if (origin > level_start_) {
        ++open_;
    } else {
        earlier_.push_back(origin - 1);
    }
}

// To find an old bound takes a walk back over the later changes of its variable, which may be most
// of the trail.
inline void Analysis::explain(std::uint32_t position, Value bound) {
    constexpr std::size_t between_looks = 1 << 24;
    walked_ += engine_.trail().size() - position;
    if (walked_ > between_looks) [[unlikely]] {
        walked_ = 0;
        throw_if_stopped();
    }
    engine_.look_for_stop();
    engine_.explain(position, bound, reasons_);
}

const Nogood* Analysis::analyse(std::size_t base_level) {
    if (engine_.level() == base_level) return nullptr;
    base_end_ = engine_.first_position_after(base_level);
    reasons_.clear();
    engine_.explain_conflict(reasons_);
    // A propagator that is sometimes skipped may find a contradiction of an earlier level.
    std::uint32_t position = 0;
    for (const Literal literal : reasons_)
        position = std::max(position, engine_.origin_of(literal));
    if (position <= base_end_) return nullptr;
    note_levels();
    implied_.resize(2 * engine_.variables(), INT64_MIN);
    level_start_ = engine_.first_position_after(notes_[position - 1].level - 1);
    earlier_.clear();
    open_ = 0;
    walked_ = 0;
    std::size_t work = 0;
    while (true) {
        for (const Literal literal : reasons_) want(literal);
        work += reasons_.size() + 4;
        do {
            if (position == level_start_) throw std::logic_error("a reason came after its change");
        } while (notes_[--position].mark != Note::wanted);
        notes_[position].mark = Note::none;
        if (--open_ == 0) break;
        const Cause cause = engine_.trail()[position].cause;
        if (cause.kind == Cause::watched_clause) engine_.clauses().bump(cause.detail);
        reasons_.clear();
        explain(position, notes_[position].needed);
    }
    const std::size_t allowed = allowance_ = 1000 + 4 * work;
    minimise();
    write_nogood(position);
    engine_.charge(3 * work + 2 * (allowed - allowance_) + 8 * marked_.size());
    return &nogood_;
}

std::vector<Literal> Analysis::decisions_behind(std::vector<Literal> literals) {
    std::map<std::uint32_t, Value> wanted;  // the bound that is needed, by origin
    std::vector<Literal> decisions;
    for (reasons_ = std::move(literals);;) {
        for (const Literal reason : reasons_) {
            Value& needed =
                wanted.try_emplace(engine_.origin_of(reason), reason.bound).first->second;
            needed = std::max(needed, reason.bound);
        }
        reasons_.clear();
        if (wanted.empty() || wanted.rbegin()->first == 0) return decisions;
        const auto [origin, needed] = *wanted.rbegin();
        wanted.erase(origin);
        const Change& change = engine_.trail()[origin - 1];
        if (change.cause.kind == Cause::decision) {
            decisions.push_back({change.var, change.bound});
        } else {
            explain(origin - 1, needed);
        }
    }
}

void Analysis::imply(Var var, Value bound) {
    if (implied_[var] == INT64_MIN) raised_.push_back(var);
    implied_[var] = std::max(implied_[var], bound);
}

// In the order of the trail, so that a literal is dropped only for the sake of earlier ones.
void Analysis::minimise() {
    constexpr unsigned deepest = 24;
    std::ranges::sort(earlier_);
    marked_ = earlier_;
    reasons_.clear();
    std::size_t kept = 0;
    for (const std::uint32_t position : earlier_) {
        const Note& note = notes_[position];
        std::uint32_t& first = first_wanted_[note.level];
        if (first == UINT32_MAX || !follows(position, note.needed, deepest))
            earlier_[kept++] = position;
        first = std::min(first, position);
        imply(engine_.trail()[position].var, note.needed);
    }
    earlier_.resize(kept);
    for (const std::uint32_t position : marked_) {
        notes_[position].mark = Note::none;
        first_wanted_[notes_[position].level] = UINT32_MAX;
    }
    for (const Var var : raised_) implied_[var] = INT64_MIN;
    raised_.clear();
}

bool Analysis::follows(std::uint32_t position, Value bound, unsigned depth) {
    if (allowance_ == 0 || engine_.trail()[position].cause.kind == Cause::decision) return false;
    const std::size_t first = reasons_.size();
    explain(position, bound);
    const std::size_t end = reasons_.size();
    allowance_ -= std::min(allowance_, end - first + 2);
    bool holds = true;
    for (std::size_t index = first; holds && index < end; ++index) {
        const Literal reason = reasons_[index];
        if (implied_[reason.var] >= reason.bound) continue;
        const std::uint32_t origin = engine_.origin_of(reason);
        if (origin <= base_end_) continue;
        Note& note = notes_[origin - 1];
        // The earliest change that the clause has of a level does not follow from the others.
        holds = depth != 0 && note.mark != Note::not_implied &&
                first_wanted_[note.level] < origin - 1 &&
                follows(origin - 1, reason.bound, depth - 1);
        if (holds) {
            imply(reason.var, reason.bound);
        } else if (note.mark == Note::none) {
            note.mark = Note::not_implied;
            marked_.push_back(origin - 1);
        }
    }
    reasons_.resize(first);
    return holds;
}

void Analysis::write_nogood(std::uint32_t last) {
    earlier_.push_back(last);
    nogood_.clause.clear();
    nogood_.level = 0;
    nogood_.glue = 0;
    std::uint32_t level = 0;
    // Of two bounds on a variable, the later is the stronger.
    for (auto position = earlier_.rbegin(); position != earlier_.rend(); ++position) {
        const Var var = engine_.trail()[*position].var;
        const Note& note = notes_[*position];
        if (implied_[var] != INT64_MIN) continue;
        imply(var, note.needed);
        nogood_.clause.push_back(~Literal{var, note.needed});
        if (nogood_.clause.size() == 2) nogood_.level = note.level;
        nogood_.glue += note.level != level ? 1 : 0;
        level = note.level;
    }
    for (const Var var : raised_) implied_[var] = INT64_MIN;
    raised_.clear();
}

}  // namespace bt::cp
