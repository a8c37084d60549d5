#include "constraints/search/schedules/tabu_search.hpp"

#include <algorithm>
#include <ranges>

namespace bt::cp {

bool TabuSearch::suits(const Schedule& schedule) {
    const ScheduleProblem& problem = schedule.problem();
    const std::span<const EventId> weighted = schedule.weighted_events();
    const auto has_offset = [](const ScheduleProblem::EventData& event) {
        return std::ranges::any_of(event.uses, [](const auto& use) { return use.offset != 0; });
    };
    return !schedule.has_profiles() && weighted.size() == 1 &&
           problem.events[weighted.front()].weight > 0 && problem.budgets.empty() &&
           problem.fined_deadlines.empty() &&
           problem.unit_starts.back() - problem.unit_starts.front() == problem.units() &&
           std::ranges::none_of(problem.events, has_offset);
}

TabuSearch::TabuSearch(Schedule& schedule)
    : schedule_(schedule),
      last_(schedule.weighted_events().front()),
      tails_(schedule.problem().events.size()),
      link_tails_(tails_.size()),
      next_(schedule.slot_count()),
      first_on_(schedule.problem().resources.size()),
      tabu_(1 << 14) {
    decltype(links_from_)::Entries entries;
    for (EventId event = 0; event < tails_.size(); ++event) {
        for (std::uint32_t number = 0; const Schedule::Link& link : schedule.links_to(event))
            entries.push_back({link.event, {event, number++}});
    }
    links_from_ = {tails_.size(), entries};
}

std::uint64_t& TabuSearch::tabu_until(EventId first, std::size_t second) {
    return tabu_[((std::uint64_t{first} << 32) + second) * 0x9e3779b97f4a7c15 >> 50];
}

// A tail is the longest path from an event's time to the makespan.
void TabuSearch::find_tails() {
    const ScheduleProblem& problem = schedule_.problem();
    std::ranges::fill(link_tails_, Amount::ineffective);
    std::ranges::fill(first_on_, none);
    link_tails_[last_] = 0;
    const auto finish = [&](EventId event) {
        Value tail = link_tails_[event];
        for (auto [number, end] = schedule_.slots_of(event); number != end; ++number) {
            const Schedule::Slot& slot = schedule_.slot(number);
            next_[number] = std::exchange(first_on_[slot.resource], number);
            tail = std::max(tail, tail_before(slot, next_[number]));
        }
        tails_[event] = tail;
        for (const auto [earlier, gap] : schedule_.links_to(event))
            link_tails_[earlier] = std::max(link_tails_[earlier], tail + gap);
    };
    for (auto event = static_cast<EventId>(tails_.size()); event-- > problem.unit_starts.back();)
        finish(event);
    const EventId first = problem.unit_starts.front();
    for (const Unit unit : std::views::reverse(schedule_.plan().order)) finish(first + unit);
    work_ += tails_.size();
}

Value TabuSearch::head_after(std::uint32_t before, const Schedule::Slot& slot) const {
    if (before == none) return Amount::ineffective;
    const Schedule::Slot& other = schedule_.slot(before);
    return schedule_.times()[other.event] + other.size +
           schedule_.set_up(slot.resource, other.member, slot.member);
}

Value TabuSearch::tail_before(const Schedule::Slot& slot, std::uint32_t after) const {
    if (after == none) return Amount::ineffective;
    const Schedule::Slot& other = schedule_.slot(after);
    return slot.size + schedule_.set_up(slot.resource, slot.member, other.member) +
           tails_[other.event];
}

Value TabuSearch::head_off_machine(std::uint32_t slot) const {
    const EventId event = schedule_.slot(slot).event;
    Value head = schedule_.problem().events[event].earliest;
    for (const auto [earlier, gap] : schedule_.links_to(event))
        head = std::max(head, schedule_.times()[earlier] + gap);
    for (auto [other, end] = schedule_.slots_of(event); other != end; ++other) {
        if (other != slot)
            head = std::max(head, head_after(schedule_.previous(other), schedule_.slot(other)));
    }
    return head;
}

Value TabuSearch::tail_off_machine(std::uint32_t slot) const {
    const EventId event = schedule_.slot(slot).event;
    Value tail = link_tails_[event];
    for (auto [other, end] = schedule_.slots_of(event); other != end; ++other) {
        if (other != slot) tail = std::max(tail, tail_before(schedule_.slot(other), next_[other]));
    }
    return tail;
}

bool TabuSearch::step(Value best, Random& random) {
    ++iteration_;
    aspiration_ = best;
    best_move_ = any_move_ = {};
    forbidden_ = 0;
    find_tails();
    schedule_.find_critical_path(last_, random, path_);
    work_ += 6 * path_.size();
    for (std::size_t index = 0; index < path_.size();) {
        if (path_[index].slot == none) {
            ++index;
            continue;
        }
        block_.assign(1, path_[index].slot);
        for (; index < path_.size() && path_[index].slot == block_.back(); ++index)
            block_.push_back(schedule_.previous(block_.back()));
        if (schedule_.unit_of(schedule_.slot(block_.back()).event) == none) block_.pop_back();
        std::ranges::reverse(block_);
        try_block(random);
    }
    for (const Schedule::Critical& each : path_) try_machines(each.event, random);
    const Move& move = best_move_.slot != none ? best_move_ : any_move_;
    if (move.slot == none) return false;
    make(move, random);
    return true;
}

// Without set-ups, only a move that changes the first or the last task can shorten the block.
void TabuSearch::try_block(Random& random) {
    constexpr std::size_t most_tried = 16;
    const std::size_t last = block_.size() - 1;
    const bool has_set_ups =
        !schedule_.problem().resources[schedule_.slot(block_[0]).resource].set_ups.empty();
    for (std::size_t index = 0; index < last; ++index) {
        const std::size_t distance = std::min(index + 1, last - index);
        if (distance > most_tried / 4 && last > most_tried && random.below(last) >= most_tried)
            continue;
        try_shift(index, last, random);
        if (index + 1 != last) try_shift(last, index, random);
        if (index != 0) try_shift(0, index, random);
        if (index > 1) try_shift(index, 0, random);
        if (!has_set_ups || index == 0) continue;
        const std::size_t other = 1 + random.below(last - 1);
        if (other != index) try_shift(index, other, random);
    }
}

void TabuSearch::try_shift(std::size_t from, std::size_t to, Random& random) {
    const Schedule::Slot& slot = schedule_.slot(block_[from]);
    const Schedule::Slot& target = schedule_.slot(block_[to]);
    const bool is_forward = from < to;
    // Otherwise the move might close a cycle.
    if (is_forward
            ? tail_off_machine(block_[from]) - slot.size >= tails_[target.event]
            : head_off_machine(block_[from]) >= schedule_.times()[target.event] + target.size)
        return;
    const auto [first, last] = std::minmax(from, to);
    moved_.assign(block_.begin() + as_value(first), block_.begin() + as_value(last) + 1);
    std::ranges::rotate(moved_, is_forward ? moved_.begin() + 1 : moved_.end() - 1);
    heads_.resize(moved_.size());
    bool is_tabu = false;
    Value head = head_after(schedule_.previous(block_[first]), schedule_.slot(moved_[0]));
    for (std::size_t index = 0; index < moved_.size(); ++index) {
        const Schedule::Slot& each = schedule_.slot(moved_[index]);
        heads_[index] = std::max(head, head_off_machine(moved_[index]));
        if (index + 1 < moved_.size())
            head = heads_[index] + each.size +
                   schedule_.set_up(each.resource, each.member,
                                    schedule_.slot(moved_[index + 1]).member);
        is_tabu |= (is_forward ? tabu_until(each.event, slot.event)
                               : tabu_until(slot.event, each.event)) > iteration_;
    }
    Value estimate =
        heads_.back() + tail_before(schedule_.slot(moved_.back()), next_[block_[last]]);
    for (std::size_t index = 0; index < moved_.size(); ++index)
        estimate = std::max(estimate, heads_[index] + tail_off_machine(moved_[index]));
    work_ += 4 + 3 * moved_.size();
    consider({estimate, block_[from], block_[to]}, is_tabu, random);
}

void TabuSearch::try_machines(EventId event, Random& random) {
    constexpr std::size_t most_tried = 100;
    const auto [slot, end] = schedule_.slots_of(event);
    if (slot + 1 != end) return;
    for (const std::uint32_t choice : schedule_.choices_of(event)) {
        const std::size_t modes = schedule_.problem().selectors[choice].size();
        const std::uint32_t current = schedule_.plan().modes[choice];
        const std::uint32_t machine = schedule_.slot(slot).resource;
        for (std::uint32_t mode = 0; mode < modes; ++mode) {
            if (mode == current || random.below(modes * path_.size()) >= most_tried) continue;
            schedule_.set_mode(choice, mode);
            if (schedule_.slots_of(event).second == end && schedule_.slot(slot).resource != machine)
                try_places({0, slot, none, choice, mode}, random);
        }
        schedule_.roll_back();
    }
}

// The task has its new mode, and the heads and tails of the others are as they were.
void TabuSearch::try_places(Move move, Random& random) {
    const Schedule::Slot& slot = schedule_.slot(move.slot);
    const Value head = head_off_machine(move.slot);
    Value tail = Amount::ineffective;
    Value first_end = INT64_MAX;  // of what must follow it
    for (const auto& [later, number] : links_from_[slot.event]) {
        tail = std::max(tail, schedule_.links_to(later)[number].gap + tails_[later]);
        first_end = std::min(first_end, schedule_.times()[later]);
    }
    Move best;
    for (move.after = first_on_[slot.resource];; move.after = next_[move.before = move.after]) {
        const Value start = std::max(head, head_after(move.before, slot));
        if (move.before != none &&
            schedule_.times()[schedule_.slot(move.before).event] >= first_end)
            break;
        move.estimate = start + std::max(tail, tail_before(slot, move.after));
        // It goes no earlier than it has to, which also keeps it after what it must follow.
        if (move.estimate < best.estimate || (move.estimate == best.estimate && start == head))
            best = move;
        ++work_;
        if (move.after == none) break;
    }
    consider(best, tabu_until(slot.event, tails_.size() + slot.resource) > iteration_, random);
}

void TabuSearch::consider(const Move& move, bool is_tabu, Random& random) {
    if (is_tabu && move.estimate >= aspiration_) {
        if (random.below(++forbidden_) == 0) any_move_ = move;
    } else if (move.estimate <= best_move_.estimate) {
        if (move.estimate < best_move_.estimate) ties_ = 0;
        if (random.below(++ties_) == 0) best_move_ = move;
    }
}

void TabuSearch::make(const Move& move, Random& random) {
    constexpr std::uint64_t least_tenure = 6;
    const std::uint64_t until = iteration_ + least_tenure + random.below(least_tenure);
    const Schedule::Slot slot = schedule_.slot(move.slot);
    const Unit unit = schedule_.unit_of(slot.event);
    const auto position_of = [&](std::uint32_t other) {
        return schedule_.position_of(schedule_.unit_of(schedule_.slot(other).event));
    };
    if (move.choice != none) {
        tabu_until(slot.event, tails_.size() + slot.resource) = until;
        schedule_.set_mode(move.choice, move.mode);
        if (move.before != none && position_of(move.before) > position_of(move.slot)) {
            schedule_.move(unit, position_of(move.before));
        } else if (move.after != none && position_of(move.after) < position_of(move.slot)) {
            schedule_.move(unit, position_of(move.after));
        }
    } else {
        const bool is_forward = position_of(move.passed) > position_of(move.slot);
        for (std::uint32_t other = move.slot; other != move.passed;) {
            other = is_forward ? next_[other] : schedule_.previous(other);
            const EventId event = schedule_.slot(other).event;
            (is_forward ? tabu_until(slot.event, event) : tabu_until(event, slot.event)) = until;
        }
        schedule_.move(unit, position_of(move.passed), slot.resource);
    }
    schedule_.generate();
    schedule_.commit();
}

}  // namespace bt::cp
