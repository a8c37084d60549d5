#pragma once

#include <algorithm>
#include <bt/plugin.hpp>
#include <bt/small_set.hpp>
#include <string>
#include <vector>

#include "matrix.hpp"

namespace exact_cover {

// For few options. The live ones are a few words, and so is each item's column.
class ColumnModel {
public:
    using Options = bt::SmallSet<4>;
    using Items = bt::SmallSet<2>;
    static constexpr const char* model_name = "columns";
    static constexpr unsigned model_version = 1;

    struct State {
        Options live;
        Items open;  // primary
    };
    using Choice = std::uint8_t;

    static bool suits(const Matrix& matrix) {
        return matrix.options() <= Options::capacity && matrix.primaries <= Items::capacity;
    }

    explicit ColumnModel(const Matrix& matrix)
        : matrix_(matrix), columns_(matrix.item_of_atom.size()), removes_(matrix.options()) {
        for (Index option = 0; option < matrix.options(); ++option) {
            for (const Use& use : matrix.uses_of(option)) {
                columns_[use.item].insert(option);
                columns_[use.atom].insert(option);
                root_.live.insert(option);
            }
        }
        for (Index option = 0; option < matrix.options(); ++option) {
            State& removed = removes_[option];
            for (const Use& use : matrix.uses_of(option)) {
                removed.live = removed.live | (columns_[use.item] -
                                               (use.has_colour() ? columns_[use.atom] : Options{}));
                if (use.item < matrix.primaries) removed.open.insert(use.item);
            }
        }
        for (Index item = 0; item < matrix.primaries; ++item) root_.open.insert(item);
    }

    State root() const { return root_; }

    // The options of the first item that has the fewest.
    bt::List<Choice, Options::capacity> choices(const State& s) const {
        const Options* const columns = columns_.data();
        const Options live = s.live;
        std::size_t least = SIZE_MAX;  // the count above the item
        s.open.for_each([&](std::size_t item) {
            least = std::min(least, (columns[item] & live).size() << 8 | item);
        });
        bt::List<Choice, Options::capacity> options;
        if (least >> 8 != 0)
            (columns[least & 0xff] & live).for_each([&](std::size_t option) {
                options.push_back(static_cast<Choice>(option));
            });
        return options;
    }

    static bool promising(const State& /*s*/, Choice /*option*/) { return true; }
    void apply(State& s, Choice option) const {
        s = {s.live - removes_[option].live, s.open - removes_[option].open};
    }
    static bool complete(const State& s) { return s.open.empty(); }
    static State key(const State& s) { return s; }

    std::string print_choice(const State& /*s*/, Choice option) const {
        return matrix_.text_of(option);
    }

private:
    const Matrix& matrix_;
    std::vector<Options> columns_;  // by atom; an item's has all that use it
    std::vector<State> removes_;    // by option
    State root_{};
};

}  // namespace exact_cover
