#include "hashed_tree.hpp"

#include <array>
#include <bt/plugin.hpp>

namespace hashed_tree {

template <class Word>
class Model {
public:
    static constexpr auto sense = bt::Sense::maximize;
    using State = bt::Layered<Word, std::uint32_t>;
    using Choice = Word;

    Model(std::int64_t seed, std::int64_t scale, std::int64_t prize)
        : seed_(static_cast<Word>(seed)), scale_(scale), prize_(prize) {}

    State root() const { return {seed_, 0}; }
    static auto choices(const State& s) {
        return bt::each_bit(static_cast<Word>(branches(narrow(s.own), s.layer)));
    }
    static bool promising(const State& s, Choice bit) {
        return is_passable(narrow(s.own), narrow(bit));
    }
    // What it does to the layer must have no effect.
    static void apply(State& s, Choice bit) {
        s = {child(narrow(s.own), narrow(bit)), narrow(bit)};
    }
    static std::uint32_t next_layer(std::uint32_t depth) { return depth + 1; }
    static bool complete(const State& s) { return is_goal(narrow(s.own), s.layer); }
    std::int64_t value(const State& s, Choice bit) const {
        return scale_ * points(narrow(s.own), narrow(bit)) + (s.layer == 0 ? prize_ : 0);
    }
    std::int64_t bound(const State& s) const {
        return s.layer == 0 || s.own % 16 == 0 ? INT64_MAX
                                               : scale_ * most_points * (height - s.layer);
    }

private:
    static std::uint32_t narrow(Word word) { return static_cast<std::uint32_t>(word); }

    Word seed_;
    std::int64_t scale_, prize_;
};

class Problem {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("seed", "1", 0, UINT16_MAX, "the root; an odd one has wide words"),
        bt::integer_parameter("scale", "1", 1, INT64_MAX, "what a point is worth"),
        bt::integer_parameter("prize", "0", INT64_MIN, INT64_MAX, "added to the first choice"),
    };
    explicit Problem(const bt::Parameters& p)
        : seed_(p.integer("seed")), scale_(p.integer("scale")), prize_(p.integer("prize")) {}

    bt::OneOf<Model<std::uint16_t>, Model<std::uint64_t>> choose_model(bt::Goal /*goal*/) const {
        if (seed_ % 2 == 0) return Model<std::uint16_t>(seed_, scale_, prize_);
        return Model<std::uint64_t>(seed_, scale_, prize_);
    }

private:
    std::int64_t seed_, scale_, prize_;
};

}  // namespace hashed_tree

BT_PLUGIN(hashed_tree::Problem, "hashed_tree", "A hashed tree for the lanes")
