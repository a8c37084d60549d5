// A ladder with a wide or a narrow choice at each rung, for depths and counts at the extremes, and
// for members that fail in each way that they can.
#include <array>
#include <bt/plugin.hpp>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <ranges>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace {

struct Rung {
    std::int64_t height;
    std::int64_t sum;  // of the choices
};

class Ladder {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("rungs", "3", 0, INT64_MAX, "the depth of every solution"),
        bt::integer_parameter("width", "2", 1, INT64_MAX, "choices at each rung"),
        bt::integer_parameter("refused", "0", 0, INT64_MAX, "the first so many are not promising"),
        bt::integer_parameter("worth", "1", INT64_MIN, INT64_MAX, "the value of any choice but 0"),
        bt::word_parameter("fault", "none", "none|throw|crash|recurse|hang|hang-at-start|bad-text",
                           "what goes wrong once the choices sum to 2"),
    };
    static constexpr auto sense = bt::Sense::maximize;
    using State = Rung;
    using Choice = std::int64_t;

    explicit Ladder(const bt::Parameters& p)
        : rungs_(p.integer("rungs")),
          width_(p.integer("width")),
          refused_(p.integer("refused")),
          worth_(p.integer("worth")),
          fault_(p.word("fault")) {
        if (fault_ == "hang-at-start") hang();
    }

    static State root() { return {}; }
    auto choices(const State& /*s*/) const { return std::views::iota(Choice{0}, width_); }
    bool promising(const State& /*s*/, Choice c) const { return c >= refused_; }
    void apply(State& s, Choice c) const {
        s = {s.height + 1, s.sum + c};
        if (s.sum == 2 && fault_ != "none") fail();
    }
    bool complete(const State& s) const { return s.height == rungs_; }
    std::int64_t value(const State& /*s*/, Choice c) const { return c == 0 ? 0 : worth_; }
    static State key(const State& s) { return s; }

    static std::string print_choice(const State& /*s*/, Choice c) {
        return "step " + std::to_string(c);
    }
    void solution_data(const bt::Solution<Ladder>& solution, bt::Data& data) const {
        data.set("sum", solution.state.sum);
        if (fault_ == "bad-text") data.set("a \"name\"", "</script>\n\x01\xff é \xed\xa0\x80\\");
    }

private:
    [[noreturn]] static void hang() {
        while (true) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }

    [[gnu::noinline]] static int recurse(const volatile char* above) {
        std::array<volatile char, 1024> frame{};
        return above != nullptr && *above == 1 ? 0 : recurse(frame.data()) + frame[1];
    }

    [[gnu::noinline]] void fail() const {
        if (fault_ == "throw") throw std::runtime_error("the ladder broke");
        if (fault_ == "crash") std::ignore = std::raise(SIGSEGV);
        if (fault_ == "recurse" && recurse(nullptr) == 0) std::abort();
        if (fault_ == "hang") hang();
    }

    std::int64_t rungs_, width_, refused_, worth_;
    std::string_view fault_;
};

}  // namespace

BT_PLUGIN(Ladder, "extremes", "A ladder")
