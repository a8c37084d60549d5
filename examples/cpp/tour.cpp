// The shortest round trip through up to 64 points, from the first and back to it.
//
//   g++ -shared $(pkg-config --cflags bt) tour.cpp -o tour.so
//   printf '0 0\n3 4\n0 4\n3 0\n' | bt-run --problem ./tour.so --input - --time-limit 2s
#include <algorithm>
#include <array>
#include <bit>
#include <bt/plugin.hpp>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

class Tour {
public:
    struct State {
        std::uint64_t left;  // a bit for each point that is yet to be visited
        std::size_t at;
    };
    using Choice = std::uint64_t;  // one bit: the next point

    State root() const { return {(~std::uint64_t{0} >> (64 - size_)) - 1, 0}; }
    static auto choices(const State& s) { return bt::each_bit(s.left); }
    static bool promising(const State& /*s*/, Choice /*next*/) { return true; }
    static void apply(State& s, Choice next) { s = {s.left ^ next, point(next)}; }
    static bool complete(const State& s) { return s.left == 0; }

    static constexpr auto sense = bt::Sense::minimize;
    static int decimal_places() { return 2; }  // values are in hundredths
    std::int64_t value(const State& s, Choice next) const {
        return distances_[s.at][point(next)] + (s.left == next ? distances_[point(next)][0] : 0);
    }
    // Each point that is left, and the first, must be reached from this one or from one that is
    // left.
    std::int64_t bound(const State& s) const {
        std::int64_t total = 0;
        for (const Choice to : bt::each_bit(s.left | 1)) {
            std::int64_t nearest = distances_[s.at][point(to)];
            for (const Choice from : bt::each_bit(s.left & ~to))
                nearest = std::min(nearest, distances_[point(from)][point(to)]);
            total += nearest;
        }
        return total;
    }
    static auto key(const State& s) { return std::pair(s.left, s.at); }
    static std::string print_choice(const State& /*s*/, Choice next) {
        return std::to_string(point(next) + 1);
    }

    static constexpr const char* input_format = "a point 'X Y' on each line";
    static std::optional<Tour> read_instance(bt::Reader& in, const bt::Parameters& /*given*/) {
        std::vector<std::pair<double, double>> points;
        while (const auto line = in.next_content()) {
            const auto words = bt::fields(*line);
            if (words.size() != 2 || points.size() == 64) in.fail("expected up to 64 lines of X Y");
            points.emplace_back(in.integer(words[0], "x", 0, 99999),
                                in.integer(words[1], "y", 0, 99999));
        }
        if (points.empty()) return std::nullopt;
        Tour tour;
        for (const auto& [x, y] : points) {
            for (std::size_t to = 0; const auto& [to_x, to_y] : points)
                tour.distances_[tour.size_][to++] =
                    std::llround(100 * std::hypot(x - to_x, y - to_y));
            ++tour.size_;
        }
        return tour;
    }

private:
    static std::size_t point(Choice bit) { return static_cast<std::size_t>(std::countr_zero(bit)); }

    std::size_t size_ = 0;
    std::array<std::array<std::int64_t, 64>, 64> distances_{};
};

BT_PLUGIN(Tour, "tour", "The shortest round trip")
