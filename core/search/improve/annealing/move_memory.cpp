#include "search/improve/annealing/move_memory.hpp"

#include <algorithm>
#include <bit>

#include "search/tables/hash.hpp"

namespace bt::search {
namespace {

constexpr float fading = 0.85F;

bool has_repeated_id(std::span<const bt_step> steps) {
    std::vector<bt_step> sorted(steps.begin(), steps.end());
    std::ranges::sort(sorted, {}, &bt_step::id);
    return std::ranges::adjacent_find(sorted, {}, &bt_step::id) != sorted.end();
}

}  // namespace

MoveMemory::MoveMemory(std::span<const bt_step> steps)
    : entries_(std::bit_ceil(std::min<std::size_t>(256 * steps.size(), 1U << 15))),
      ids_repeat_(has_repeated_id(steps)) {}

bool MoveMemory::rules_out(const Name& name) {
    const Name kept{name.kind, ids_repeat_ ? name.depth : 0, name.first_id, name.last_id};
    const std::uint64_t hash = hash_of({reinterpret_cast<const char*>(&kept), sizeof kept});
    current_ = &entries_[hash & (entries_.size() - 1)];
    if (const auto tag = static_cast<std::uint16_t>(hash >> 48); current_->tag != tag)
        *current_ = {.tag = tag};
    has_ruled_out_ =
        current_->draws != 0 &&
        (current_->loss == 0 || static_cast<double>(current_->faded_loss) > allowed_loss_);
    if (has_ruled_out_) --current_->draws;
    current_->faded_loss *= fading;
    return has_ruled_out_;
}

}  // namespace bt::search
