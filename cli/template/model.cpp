// Pick among n stalls in a row, never two side by side, for the highest takings.
// Replace it with your own problem: five members are required, and the rest may go.
#include <array>
#include <bt/plugin.hpp>
#include <cstdint>
#include <string>

class Problem {
public:
    // ---- Required ------------------------------------------------------------------------------

    struct State {
        int next;      // the stall to decide on
        int previous;  // 1 if the one before it was picked
    };
    using Choice = int;  // 1 picks the stall, and 0 leaves it

    State root() const { return {0, 0}; }
    auto choices(const State& /*s*/) const { return std::array<Choice, 2>{1, 0}; }
    bool promising(const State& s, Choice pick) const { return pick + s.previous < 2; }
    void apply(State& s, Choice pick) const { s = {s.next + 1, pick}; }
    bool complete(const State& s) const { return s.next == stalls_; }

    // ---- Optional: each makes the search better, and `bt-run check` tests each promise ---------

    // The objective is the sum of the values along a path.
    static constexpr auto sense = bt::Sense::maximize;
    std::int64_t value(const State& s, Choice pick) const { return pick * takings(s.next); }

    // The rest cannot add more than this.
    std::int64_t bound(const State& s) const { return most_takings * ((stalls_ - s.next + 1) / 2); }

    // States with equal keys have the same future.
    int key(const State& s) const { return 2 * s.next + s.previous; }

    // Within a group, a can be finished at least as well as b.
    int group(const State& s) const { return s.next; }
    bool dominates(const State& a, const State& b) const { return a.previous <= b.previous; }

    // There are also these:
    //   std::int64_t guide(const State&) const;   a guess at the remaining value, for ordering
    //   void undo(State&, Choice) const;          to change one large state in place

    // ---- Optional: parameters and printing -----------------------------------------------------

    static constexpr std::array declared_parameters{
        bt::integer_parameter("n", "20", 0, 100000, "the number of stalls"),
    };
    explicit Problem(const bt::Parameters& parameters)
        : stalls_(static_cast<int>(parameters.integer("n"))) {}

    std::string print_choice(const State& s, Choice pick) const {
        return (pick == 1 ? "pick " : "leave ") + std::to_string(s.next + 1);
    }

    std::string print_solution(const bt::Solution<Problem>& solution) const {
        std::string row;
        for (const Choice pick : solution.choices) row += pick == 1 ? 'X' : '.';
        return row;
    }

    void solution_data(const bt::Solution<Problem>& solution, bt::Data& data) const {
        data.set("picks", solution.choices);
    }

private:
    static constexpr std::int64_t most_takings = 11;
    static std::int64_t takings(std::int64_t stall) { return 1 + stall * stall % most_takings; }

    int stalls_;
};

BT_PLUGIN(Problem, "@NAME@", "The best stalls to pick, with no two side by side")
