#include "sparse_model.hpp"

namespace exact_cover {

SparseModel::SparseModel(const Matrix& matrix) : matrix_(matrix) {
    State& s = root_;
    for (const Index size : matrix.column_lengths()) {
        const bool primary = columns_.size() < matrix.primaries;
        std::vector<Entry>& store = Column{0, size}.is_long() ? s.long_columns : short_columns_;
        columns_.push_back({static_cast<Index>(store.size()), size});
        store.resize(store.size() + size);
        s.lengths.push_back(primary ? size : size | closed);
        s.dead |= primary && size == 0;
    }

    std::vector<Index> filled(matrix.items());
    for (Index option = 0; option < matrix.options(); ++option) {
        Row row{static_cast<Index>(linked_items_.size()), 0, 0};
        for (const bool is_long : {true, false}) {
            for (const Use& use : matrix.uses_of(option)) {
                if (columns_[use.item].is_long() != is_long) continue;
                const Index place = columns_[use.item].begin + filled[use.item]++;
                (is_long ? s.long_columns : short_columns_)[place] = {option, use.atom,
                                                                      row.begin + row.size};
                if (!is_long && use.item >= matrix.primaries) continue;
                linked_items_.push_back(use.item);
                s.places.push_back(place);
                ++row.size;
                row.long_ones += is_long ? 1 : 0;
            }
        }
        rows_.push_back(row);
    }
    if (s.long_columns.empty()) s.places.clear();
    s.live.assign(matrix.options(), 1);
    s.claims.resize(matrix.item_of_atom.size() > matrix.items() ? matrix.items() : 0);
    s.atoms.resize((matrix.item_of_atom.size() + 63) / 64);
    s.removed.resize(matrix.options());
    s.open = matrix.primaries;
}

}  // namespace exact_cover
