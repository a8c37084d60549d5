// Rush Hour on six cells by six. A move slides one car any distance, and car A must reach the
// right.
#include <array>
#include <bt/plugin.hpp>
#include <cstdint>
#include <string>
#include <vector>

namespace {

class RushHour {
public:
    using State = std::array<std::int8_t, 16>;  // the first cell of each car; A is car 0
    struct Choice {
        int car, to;
    };

    static constexpr std::array declared_parameters{bt::text_parameter(
        "board", "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo", "row by row; o is empty, and x a wall")};

    explicit RushHour(const bt::Parameters& parameters) {
        const std::string board(parameters.text("board"));
        for (std::size_t cell = 0; cell < board.size(); ++cell)
            walls_ |= std::uint64_t{board[cell] == 'x'} << cell;
        for (char name = 'A'; name < 'A' + 16; ++name) {
            const std::size_t first = board.find(name);
            if (first == std::string::npos) continue;
            Car car{board[first + 1] == name ? 1 : 6, 0, 0};
            for (std::size_t cell = first; cell != std::string::npos;
                 cell = board.find(name, cell + 1)) {
                car.shape |= std::uint64_t{1} << (cell - first);
                ++car.length;
            }
            start_.at(cars_.size()) = static_cast<std::int8_t>(first);
            cars_.push_back(car);
        }
    }

    State root() const { return start_; }
    std::vector<Choice> choices(const State& s) const {
        std::uint64_t taken = walls_;
        for (std::size_t car = 0; car < cars_.size(); ++car) taken |= cars_[car].shape << s[car];
        std::vector<Choice> moves;
        for (std::size_t index = 0; index < cars_.size(); ++index) {
            const Car& car = cars_[index];
            const std::uint64_t others = taken ^ car.shape << s[index];
            const int along = car.step == 1 ? s[index] % 6 : s[index] / 6;
            for (const int way : {-1, 1}) {
                for (int far = way; along + far >= 0 && along + far + car.length <= 6; far += way) {
                    const int to = s[index] + far * car.step;
                    if ((car.shape << to & others) != 0) break;
                    moves.push_back({static_cast<int>(index), to});
                }
            }
        }
        return moves;
    }
    static bool promising(const State& /*s*/, Choice /*move*/) { return true; }
    static void apply(State& s, Choice move) {
        s[static_cast<std::size_t>(move.car)] = static_cast<std::int8_t>(move.to);
    }
    static bool complete(const State& s) { return s[0] % 6 == 4; }

    static constexpr auto sense = bt::Sense::minimize;
    static int value(const State& /*s*/, Choice /*move*/) { return 1; }
    static int bound(const State& /*s*/) { return 0; }
    static State key(const State& s) { return s; }

private:
    struct Car {
        int step, length;
        std::uint64_t shape;
    };

    State start_{};
    std::vector<Car> cars_;
    std::uint64_t walls_ = 0;
};

}  // namespace

BT_PLUGIN(RushHour, "rush_hour", "Rush Hour, in the fewest moves")
