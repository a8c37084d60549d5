#include "constraints/search/symmetry/partition.hpp"

#include <algorithm>
#include <bit>
#include <bt/random.hpp>
#include <bt/stop.hpp>
#include <numeric>

namespace bt::cp {

Partition::Partition(const LabelledGraph& graph, std::uint64_t& work)
    : graph_(graph),
      work_(work),
      order_(graph.colours.size()),
      cells_(order_.size()),
      keys_(order_.size()),
      sizes_(order_.size()),
      touched_(order_.size()),
      is_queued_(order_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    places_ = order_;
    sizes_[0] = static_cast<std::uint32_t>(order_.size());
    enqueue(0);
    for (Vertex vertex = 0; vertex < order_.size(); ++vertex) touch(vertex, graph.colours[vertex]);
    refine();
}

void Partition::individualise(Vertex vertex) {
    touch(vertex, 0);
    refine();
}

void Partition::undo_to(std::size_t splits) {
    for (; splits_.size() > splits; splits_.pop_back()) {
        const std::uint32_t cell = splits_.back(), before = cells_[order_[cell - 1]];
        for (const Vertex vertex : members(cell)) cells_[vertex] = before;
        sizes_[before] += sizes_[cell];
    }
}

void Partition::refine() {
    std::vector<Vertex> splitter;
    for (std::size_t done = 0;; ++done) {
        std::ranges::sort(touched_cells_);
        for (const std::uint32_t cell : touched_cells_) split(cell);
        touched_cells_.clear();
        if (done == queue_.size()) break;
        if (done % 1024 == 0) throw_if_stopped();
        const std::uint32_t cell = queue_[done];
        is_queued_[cell] = false;
        splitter.assign(members(cell).begin(), members(cell).end());
        for (const Vertex vertex : splitter) {
            work_ += 1 + graph_.neighbours[vertex].size();
            for (const auto [other, label] : graph_.neighbours[vertex]) touch(other, label);
        }
    }
    queue_.clear();
}

// Two keys that collide leave a cell too large, which can only hide a symmetry.
void Partition::touch(Vertex vertex, std::uint64_t key) {
    const std::uint32_t cell = cells_[vertex];
    if (sizes_[cell] == 1) return;
    if (keys_[vertex] == 0) {
        if (touched_[cell]++ == 0) touched_cells_.push_back(cell);
        const std::uint32_t place = cell + sizes_[cell] - touched_[cell];
        const Vertex displaced = order_[place];
        std::swap(order_[place], order_[places_[vertex]]);
        std::swap(places_[vertex], places_[displaced]);
    }
    keys_[vertex] += 1 + (Random(key).next() >> 24);
}

// The largest part need not be a splitter, since the others imply it (Hopcroft, 1971).
void Partition::split(std::uint32_t cell) {
    const std::uint32_t end = cell + sizes_[cell], first = end - std::exchange(touched_[cell], 0);
    const std::span<Vertex> touched = std::span(order_).subspan(first, end - first);
    std::ranges::sort(touched, {}, [&](Vertex vertex) { return keys_[vertex]; });
    work_ += touched.size() * std::bit_width(touched.size());
    const std::size_t earlier_splits = splits_.size();
    std::uint32_t part = cell;
    std::uint64_t key = first == cell ? keys_[order_[first]] : 0;
    for (std::uint32_t place = first; place < end; ++place) {
        const Vertex vertex = order_[place];
        if (keys_[vertex] != key) {
            sizes_[part] = place - part;
            part = splits_.emplace_back(place);
        }
        key = std::exchange(keys_[vertex], 0);
        places_[vertex] = place;
        cells_[vertex] = part;
    }
    sizes_[part] = end - part;
    const auto parts = std::span(splits_).subspan(earlier_splits);
    std::uint32_t spared = cell;
    for (const std::uint32_t each : parts) {
        if (!is_queued_[cell] && sizes_[each] > sizes_[spared]) spared = each;
    }
    if (spared != cell) enqueue(cell);
    for (const std::uint32_t each : parts) {
        if (each != spared) enqueue(each);
    }
}

void Partition::enqueue(std::uint32_t cell) {
    is_queued_[cell] = true;
    queue_.push_back(cell);
}

}  // namespace bt::cp
