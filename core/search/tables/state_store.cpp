#include "search/tables/state_store.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace bt::search {
namespace {

std::size_t stride_of(const bt_model_type& type) {
    return (type.state_size + type.state_alignment - 1) / type.state_alignment *
           type.state_alignment;
}

}  // namespace

StateStore::StateStore(const host::Model& model, Bytes block_bytes)
    : model_(model),
      stride_(stride_of(model.type())),
      block_bits_(static_cast<unsigned>(std::bit_width(block_bytes / stride_ / 2))),
      blocks_(stride_ << block_bits_, model.type().state_alignment) {}

StateStore::StateStore(StateStore&& other) noexcept
    : model_(other.model_),
      stride_(other.stride_),
      block_bits_(other.block_bits_),
      blocks_(std::move(other.blocks_)),
      size_(std::exchange(other.size_, 0)),
      holes_(std::move(other.holes_)),
      heap_of_state_(std::move(other.heap_of_state_)),
      heap_bytes_(std::exchange(other.heap_bytes_, 0)) {}

void StateStore::count_heap(std::size_t index) {
    heap_of_state_.resize(size_);
    const Bytes bytes = model_.heap_bytes(address(index));
    heap_bytes_ += bytes - std::exchange(heap_of_state_[index], bytes);
}

void StateStore::replace(std::size_t index, const void* state) {
    holes_.push_back(index);
    model_.destroy(address(index));
    model_.copy(address(index), state);
    holes_.pop_back();
    if (model_.type().heap_bytes != nullptr) count_heap(index);
}

void StateStore::truncate(std::size_t size) {
    if (model_.type().destroy != nullptr) {
        for (std::size_t index = size; index < size_; ++index) {
            if (std::erase(holes_, index) == 0) model_.destroy(address(index));
        }
    }
    size_ = size;
    for (; heap_of_state_.size() > size; heap_of_state_.pop_back())
        heap_bytes_ -= heap_of_state_.back();
}

void StateStore::release() {
    truncate(0);
    blocks_.clear();
}

}  // namespace bt::search
