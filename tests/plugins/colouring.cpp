// Graph colouring by DSATUR, on a seeded random graph. Its tree shrinks by orders of magnitude each
// time that a colouring with fewer colours is found.
#include <array>
#include <bit>
#include <bt/plugin.hpp>
#include <random>

namespace {

class Colouring {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("vertices", "64", 1, 64, "the size of the graph"),
        bt::integer_parameter("percent", "50", 0, 100, "the share of pairs that are edges"),
        bt::integer_parameter("seed", "1", 0, 1000, "picks the graph"),
    };
    static constexpr auto sense = bt::Sense::minimize;

    struct State {
        std::array<std::uint64_t, 64> nearby;  // by vertex: the colours of its neighbours
        std::uint64_t open;
        std::uint64_t colours;
        std::uint64_t next;
    };
    using Choice = std::uint64_t;  // a colour, as a bit

    explicit Colouring(const bt::Parameters& parameters)
        : size_(static_cast<std::size_t>(parameters.integer("vertices"))) {
        std::mt19937 random(static_cast<unsigned>(parameters.integer("seed")));
        for (std::size_t a = 0; a < size_; ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (static_cast<std::int64_t>(random() % 100) >= parameters.integer("percent"))
                    continue;
                neighbours_[a] |= std::uint64_t{1} << b;
                neighbours_[b] |= std::uint64_t{1} << a;
            }
        }
    }

    State root() const { return {{}, ~std::uint64_t{0} >> (64 - size_), 0, 0}; }
    static auto choices(const State& s) { return bt::each_bit(2 * s.colours + 1); }
    static bool promising(const State& s, Choice colour) {
        return (s.nearby[s.next] & colour) == 0;
    }
    void apply(State& s, Choice colour) const {
        s.colours |= colour;
        s.open &= ~(std::uint64_t{1} << s.next);
        const std::uint64_t neighbours = neighbours_[s.next];
        int most = -1;
        for (const std::uint64_t bit : bt::each_bit(s.open)) {
            const auto vertex = static_cast<std::size_t>(std::countr_zero(bit));
            if ((neighbours & bit) != 0) s.nearby[vertex] |= colour;
            if (const int saturation = std::popcount(s.nearby[vertex]); saturation > most) {
                most = saturation;
                s.next = vertex;
            }
        }
    }
    static bool complete(const State& s) { return s.open == 0; }
    static std::int64_t value(const State& s, Choice colour) { return colour > s.colours ? 1 : 0; }
    static std::int64_t bound(const State& /*s*/) { return 0; }

private:
    std::size_t size_;
    std::array<std::uint64_t, 64> neighbours_{};
};

}  // namespace

BT_PLUGIN(Colouring, "colouring", "The fewest colours for a random graph")
