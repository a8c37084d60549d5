// Twelve digits from 0 to 2. One member crashes or throws at one number, deep in the tree.
#include <array>
#include <bt/plugin.hpp>
#include <csignal>
#include <stdexcept>
#include <string_view>

namespace {

class Planted {
public:
    struct State {
        int digits, number;
    };
    using Choice = int;

    static constexpr std::array declared_parameters{
        bt::word_parameter("member", "none", "none|choices|promising|apply|complete|value|bound",
                           "which fails"),
        bt::word_parameter("how", "crash", "crash|throw", "how it does"),
    };
    explicit Planted(const bt::Parameters& parameters)
        : member_(parameters.word("member")), throws_(parameters.word("how") == "throw") {}

    static State root() { return {0, 0}; }
    std::array<Choice, 3> choices(const State& s) const {
        visit("choices", s);
        return {0, 1, 2};
    }
    bool promising(const State& s, Choice digit) const {
        visit("promising", after(s, digit));
        return true;
    }
    void apply(State& s, Choice digit) const { visit("apply", s = after(s, digit)); }
    bool complete(const State& s) const {
        visit("complete", s);
        return s.digits == 13;
    }

    static constexpr auto sense = bt::Sense::minimize;
    int value(const State& s, Choice digit) const {
        visit("value", after(s, digit));
        return 1;
    }
    int bound(const State& s) const {
        visit("bound", s);
        return 0;
    }

private:
    static State after(const State& s, Choice digit) {
        return {s.digits + 1, 3 * s.number + digit};
    }

    void visit(std::string_view member, const State& s) const {
        constexpr int planted = 211'757;  // 101202110212 in base 3
        if (s.digits != 12 || s.number != planted || member != member_) return;
        if (throws_) throw std::runtime_error("planted");
        std::ignore = std::raise(SIGSEGV);
    }

    std::string_view member_;
    bool throws_;
};

}  // namespace

BT_PLUGIN(Planted, "planted", "A fault deep in the tree")
