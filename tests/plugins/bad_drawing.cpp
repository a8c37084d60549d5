// Counts the eight paths of a binary tree. Its search is sound, and its `draw` is not.
#include <array>
#include <bt/plugin.hpp>
#include <chrono>
#include <csignal>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

namespace {

class BadDrawing {
public:
    static constexpr std::array declared_parameters{
        bt::word_parameter("fault", "throw", "throw|crash|hang|allocate", "what draw does"),
    };
    explicit BadDrawing(const bt::Parameters& parameters) : fault_(parameters.word("fault")) {}

    using State = unsigned;
    using Choice = unsigned;

    static State root() { return 1; }
    static auto choices(State /*s*/) { return std::array{0U, 1U}; }
    static bool promising(State /*s*/, Choice /*c*/) { return true; }
    static void apply(State& s, Choice c) { s = 2 * s + c; }
    static bool complete(State s) { return s >= 8; }

    void draw(const bt::Solution<BadDrawing>& /*solution*/, bt::Picture& picture) const {
        if (fault_ == "throw") throw std::runtime_error("the drawing failed");
        if (fault_ == "crash") std::ignore = std::raise(SIGSEGV);
        if (fault_ == "hang") std::this_thread::sleep_for(std::chrono::hours(1));
        const std::vector<std::string> blocks(500, std::string(1 << 20, 'x'));
        picture.text({0, 0}, blocks.back().substr(0, 1), 1);
    }

private:
    std::string fault_;
};

}  // namespace

BT_PLUGIN(BadDrawing, "bad_drawing", "A sound search whose draw fails")
