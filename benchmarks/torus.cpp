#include <bt/plugin.hpp>

#include "generality.hpp"

using generality::Torus;

class TorusQueens {
public:
    static constexpr auto sense = bt::Sense::maximize;
    static constexpr std::array declared_parameters{
        bt::integer_parameter("n", "17", 2, 31, "the number of queens")};
    struct State {
        std::uint32_t columns, rightward, leftward, dark;
        std::int32_t rows_left;
    };
    using Choice = std::uint32_t;

    explicit TorusQueens(const bt::Parameters& parameters)
        : torus_(static_cast<int>(parameters.integer("n"))) {}

    State root() const {
        return {1, torus_.right(1), torus_.left(1), Torus::dark, torus_.size - 1};
    }
    auto choices(const State& s) const {
        return bt::each_bit(torus_.board & ~(s.columns | s.rightward | s.leftward));
    }
    static bool promising(const State& /*s*/, Choice /*queen*/) { return true; }
    void apply(State& s, Choice queen) const {
        s = {s.columns | queen, torus_.right(s.rightward | queen), torus_.left(s.leftward | queen),
             ~s.dark, s.rows_left - 1};
    }
    static bool complete(const State& s) { return s.rows_left == 0; }
    static std::int64_t value(const State& s, Choice queen) {
        return (queen & s.dark) != 0 ? 1 : 0;
    }
    static std::int64_t bound(const State& s) { return s.rows_left; }

private:
    Torus torus_;
};

BT_PLUGIN(TorusQueens, "torus", "Queens on a torus, as many as can be on dark squares")
