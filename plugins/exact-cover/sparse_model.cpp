#include "sparse_model.hpp"

namespace exact_cover {

SparseModel::SparseModel(const Matrix& matrix)
    : matrix_(matrix), has_tree_(matrix.primaries > most_items_to_scan) {
    State& s = root_;
    // Room is set aside first, since moving a vector this large would hold up a stop.
    const std::vector<Index> sizes = matrix.column_lengths();
    std::size_t in_long_columns = 0;
    for (const Index size : sizes) in_long_columns += Column{0, size}.is_long() ? size : 0;
    s.long_columns.reserve(in_long_columns);
    short_columns_.reserve(matrix.uses.size() - in_long_columns);
    linked_items_.reserve(matrix.uses.size());
    s.places.reserve(in_long_columns == 0 ? 0 : matrix.uses.size());
    rows_.reserve(matrix.options());

    for (const Index size : sizes) {
        if (columns_.size() % 256 == 255) bt::throw_if_stopped();
        const bool primary = columns_.size() < matrix.primaries;
        std::vector<Entry>& store = Column{0, size}.is_long() ? s.long_columns : short_columns_;
        columns_.push_back({static_cast<Index>(store.size()), size});
        for (Index left = size; left != 0;) {
            const Index part = std::min(left, Index{1} << 20);
            if (part > 4096) bt::throw_if_stopped();
            store.resize(store.size() + part);
            left -= part;
        }
        s.lengths.push_back(primary ? size : size | closed);
        s.dead |= primary && size == 0;
    }

    std::vector<Index> filled(matrix.items());
    for (Index option = 0; option < matrix.options(); ++option) {
        throw_if_stopped_at(option);
        Row row{static_cast<Index>(linked_items_.size()), 0, 0};
        for (const bool is_long : {true, false}) {
            for (const Use& use : matrix.uses_of(option)) {
                if (columns_[use.item].is_long() != is_long) continue;
                const Index place = columns_[use.item].begin + filled[use.item]++;
                (is_long ? s.long_columns : short_columns_)[place] = {option, use.atom,
                                                                      row.begin + row.size};
                if (!is_long && use.item >= matrix.primaries) continue;
                linked_items_.push_back(use.item);
                if (in_long_columns != 0) s.places.push_back(place);
                ++row.size;
                row.long_ones += is_long ? 1 : 0;
            }
        }
        rows_.push_back(row);
    }
    bt::throw_if_stopped();
    s.live.assign(matrix.options(), 1);
    s.claims.resize(matrix.item_of_atom.size() > matrix.items() ? matrix.items() : 0);
    s.atoms.resize((matrix.item_of_atom.size() + 63) / 64);
    s.removed.resize(matrix.options());
    s.open = matrix.primaries;
    if (has_tree_) {
        const std::span<const Index> lengths(s.lengths.data(), matrix.primaries);
        s.tree = ScarcityTree(lengths);
        s.scarcest.push_back(s.tree.scarcest(lengths));
    }
}

std::size_t SparseModel::bt_heap_bytes(const State& s) {
    const auto bytes = [](const auto&... vectors) {
        return ((vectors.capacity() * sizeof(vectors.front())) + ...);
    };
    return s.tree.heap_bytes() + bytes(s.long_columns, s.places, s.lengths, s.live, s.claims,
                                       s.atoms, s.removed, s.marks, s.scarcest);
}

void SparseModel::find_scarcest(State& s) const {
    if (s.open == 0) return;
    const std::span<const Index> lengths(s.lengths.data(), matrix_.primaries);
    for (Index removal = s.marks.back(); removal != s.removals; ++removal) {
        const Row row = rows_[s.removed[removal]];
        for (const Index item : std::span(&linked_items_[row.begin], row.size)) {
            if (item < lengths.size()) s.tree.lower(item, lengths[item]);
        }
    }
    s.scarcest.resize(s.marks.size());
    s.scarcest.push_back(s.tree.scarcest(lengths));
}

void SparseModel::reopen(State& s, Index chosen) const {
    for (const Use& use : matrix_.uses_of(chosen)) {
        if (use.item < matrix_.primaries) s.tree.lower(use.item, s.lengths[use.item]);
    }
}

}  // namespace exact_cover
