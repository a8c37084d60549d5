#include "constraints/search/cdcl/activity.hpp"

#include <algorithm>

namespace bt::cp {

Activity::Activity(const Engine& engine) : engine_(engine), is_left_out_(engine.variables()) {}

void Activity::bump(Literal literal) {
    constexpr std::uint16_t most_buckets = 128;
    if ((literal.var & 1) != 0) literal = ~literal;
    if (literal.var >> 1 >= buckets_.size()) buckets_.resize(engine_.variables());
    Buckets& buckets = buckets_[literal.var >> 1];
    if (buckets.count == 0) {
        if (is_left_out(literal.var)) return;
        buckets = {engine_.root_bound(literal.var), -engine_.root_bound(literal.var ^ 1),
                   items_.size(), most_buckets};
        items_.resize(items_.size() + buckets.count);
    }
    const std::uint32_t number = buckets.of(literal.bound);
    Item& item = items_[number];
    const bool is_another = item.bound != literal.bound || item.var != literal.var;
    item.var = literal.var;
    item.bound = literal.bound;
    item.score += increment_;
    if (item.place != absent) {
        sift_up(item.place, {item.score, number});
    } else if (is_another) {
        insert(number);
    }
    if (item.score < 1e100) return;
    for (Item& each : items_) each.score *= 1e-100;
    for (Entry& entry : heap_) entry.score *= 1e-100;
    increment_ *= 1e-100;
}

void Activity::insert(std::uint32_t item) {
    heap_.emplace_back();
    sift_up(static_cast<std::uint32_t>(heap_.size() - 1), {items_[item].score, item});
}

void Activity::sift_up(std::uint32_t place, Entry entry) {
    while (place != 0 && heap_[(place - 1) / 2].score < entry.score) {
        heap_[place] = heap_[(place - 1) / 2];
        items_[heap_[place].item].place = place;
        place = (place - 1) / 2;
    }
    heap_[place] = entry;
    items_[entry.item].place = place;
}

void Activity::pop() {
    items_[heap_.front().item].place = absent;
    const Entry last = heap_.back();
    heap_.pop_back();
    if (heap_.empty()) return;
    std::uint32_t place = 0;
    for (std::uint32_t child = 1; child < heap_.size(); child = 2 * place + 1) {
        child += child + 1 < heap_.size() && heap_[child + 1].score > heap_[child].score ? 1U : 0U;
        if (heap_[child].score <= last.score) break;
        heap_[place] = heap_[child];
        items_[heap_[place].item].place = place;
        place = child;
    }
    heap_[place] = last;
    items_[last.item].place = place;
}

std::size_t Activity::level_of(Literal literal) const {
    const std::uint32_t origin = engine_.origin_of(literal);
    std::size_t low = 0;
    for (std::size_t high = engine_.level(); low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (engine_.first_position_after(middle) < origin) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

std::optional<Literal> Activity::most_active() {
    for (; !heap_.empty(); pop()) {
        const Item& item = items_[heap_.front().item];
        const Literal literal{item.var, item.bound};
        const bool is_true = engine_.is_true(literal);
        if (!is_true && !engine_.is_false(literal)) return literal;
        const std::size_t level = level_of(is_true ? literal : ~literal);
        if (level == 0) continue;
        if (level >= settled_.size()) settled_.resize(level + 1);
        settled_levels_ = std::max(settled_levels_, level);
        settled_[level].push_back(heap_.front().item);
    }
    return std::nullopt;
}

void Activity::backtrack(std::size_t level) {
    for (; settled_levels_ > level; --settled_levels_) {
        for (const std::uint32_t item : settled_[settled_levels_]) {
            if (items_[item].place == absent) insert(item);
        }
        settled_[settled_levels_].clear();
    }
}

}  // namespace bt::cp
