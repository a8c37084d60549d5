// Counts the 2^12 paths of a binary tree. In one phase it is slow for ever, but asks whether to
// stop.
#include <array>
#include <bt/plugin.hpp>
#include <chrono>
#include <cstdlib>
#include <optional>
#include <string>
#include <thread>

namespace {

// Not a parameter, so that a checkpoint can be resumed without it.
void wait_if_slow_in(std::string_view phase) {
    const char* slow = std::getenv("SLOW_IN");
    if (slow == nullptr || slow != phase) return;
    while (!bt::should_stop()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

struct Tree {
    using State = unsigned;
    using Choice = unsigned;

    std::string heap = std::string(100, 'x');  // so that a model that is not freed is a leak

    static State root() { return 1; }
    static auto choices(State /*s*/) { return std::array{0U, 1U}; }
    // Once it is told to stop, its answer is false, which would lose solutions if it were used.
    static bool promising(State s, Choice /*c*/) {
        if (s == 3000) wait_if_slow_in("member");
        return !bt::should_stop();
    }
    static void apply(State& s, Choice c) { s = 2 * s + c; }
    static bool complete(State s) { return s >= 4096; }
};

struct SlowProblem {
    static constexpr const char* input_format = "any line";
    static std::optional<SlowProblem> read_instance(bt::Reader& reader,
                                                    const bt::Parameters& /*p*/) {
        if (!reader.next_line()) return std::nullopt;
        wait_if_slow_in("reader");
        bt::throw_if_stopped();
        return SlowProblem();
    }
    static Tree choose_model(bt::Goal /*goal*/) {
        wait_if_slow_in("constructor");
        return {};
    }
};

}  // namespace

BT_PLUGIN(SlowProblem, "slow", "A tree that is slow in one phase")
