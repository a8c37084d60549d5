// A small knapsack with every optional member. `fault` breaks one promise, by one, in few states.
#include <array>
#include <atomic>
#include <bt/hosting.hpp>
#include <bt/plugin.hpp>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace {

struct Load {
    std::int32_t next, room, last_weight;
};

class Bag {
public:
    static constexpr auto sense = bt::Sense::maximize;
    using State = Load;
    struct Choice {
        bool pack;  // padding follows, which check must not mind
        std::int32_t last_weight;
    };

    Bag(std::int32_t items, std::string_view fault)
        : items_(items), fault_(fault), best_(static_cast<std::size_t>(items) + 1) {
        for (std::int32_t next = items; next-- > 0;) {
            for (std::int32_t room = 0; room <= capacity; ++room) {
                const std::int64_t packed =
                    weight(next) <= room ? profit(next) + truth(next + 1, room - weight(next)) : 0;
                best_[static_cast<std::size_t>(next)][static_cast<std::size_t>(room)] =
                    std::max(packed, truth(next + 1, room));
            }
        }
    }

    static State root() { return {0, capacity, 0}; }
    bt::List<Choice, 2> choices(const State& s, std::int64_t to_beat) const {
        if (s.next == items_) return {};
        const std::int64_t slack = is("tail", s) ? 1 : 0;
        if (truth(s.next + 1, s.room) - slack <= to_beat) return {{true, s.last_weight}};
        return {{true, s.last_weight}, {false, s.last_weight}};
    }
    bool promising(const State& s, Choice c) const {
        throw_if("promising-throws", s, c);
        return !c.pack || weight(s.next) <= s.room;
    }
    void apply(State& s, Choice c) const {
        throw_if("apply-throws", s, c);
        s = {s.next + 1, s.room - (c.pack ? weight(s.next) : 0), c.pack ? weight(s.next) : 0};
    }
    void undo(State& s, Choice c) const {
        s = {s.next - 1, s.room + s.last_weight - (is("undo", s) ? 1 : 0), c.last_weight};
    }
    bool complete(const State& s) const { return s.next == items_ && fault_ != "never-complete"; }

    std::int64_t value(const State& s, Choice c) const {
        throw_if("value-throws", s, c);
        if (is("overflow", s)) return INT64_MAX;
        return c.pack ? profit(s.next) : 0;
    }

    std::int64_t bound(const State& s) const {
        static std::atomic<int> calls = 0;
        static volatile std::int64_t scratch = 0;
        if (fault_ == "bound-throws" && s.next == 3 && s.room == capacity - weight(0) - weight(1))
            throw std::runtime_error("as asked");
        if (fault_ == "overflow") return INT64_MAX;
        if (fault_ == "low-bound") return truth(s.next, s.room) / 4;
        if (fault_ == "caprice")
            return truth(s.next, s.room) + (is("caprice", s) && ++calls % 3 == 0 ? 1 : 0);
        if (fault_ == "threads") {
            scratch = 0;
            for (int step = 0; step < 50; ++step) scratch = scratch + 1;
            return truth(s.next, s.room) + scratch;
        }
        return truth(s.next, s.room) - (is("bound", s) ? 1 : 0);
    }

    std::array<std::int32_t, 2> key(const State& s) const {
        return {s.next - (is("key-repeats", s) ? 1 : 0), s.room - (is("key", s) ? 1 : 0)};
    }
    static std::int32_t group(const State& s) { return s.next; }
    bool dominates(const State& a, const State& b) const {
        return a.room + (is("dominates", b) ? 1 : 0) >= b.room;
    }

protected:
    // Near the end, with room for just the next item.
    bool is(std::string_view fault, const State& s) const {
        return s.next == items_ - 3 && s.room == weight(s.next) + (fault == "tail" ? 20 : 0) &&
               fault_ == fault;
    }

private:
    // On packing the first two items and leaving the third: the path 0, 0, 1.
    void throw_if(std::string_view fault, const State& s, Choice c) const {
        if (s.next == 2 && s.room == capacity - weight(0) - weight(1) && !c.pack && fault_ == fault)
            throw std::runtime_error("as asked");
    }

    static constexpr std::int32_t capacity = 40;
    static std::int32_t weight(std::int32_t item) { return 2 + item * 5 % 7; }
    std::int64_t profit(std::int32_t item) const {
        return item == items_ - 3 ? 30 : 1 + item * 3 % 11;
    }
    std::int64_t truth(std::int32_t next, std::int32_t room) const {
        return best_.at(static_cast<std::size_t>(next)).at(static_cast<std::size_t>(room));
    }

    std::int32_t items_;
    std::string_view fault_;
    std::vector<std::array<std::int64_t, capacity + 1>> best_;
};

// Every weight should be 1.
struct WeightedBag : Bag {
    using Bag::Bag;
    static std::uint64_t symmetry_weight(const State& s) { return s.room == 40 ? 2 : 1; }
};

bool spoil_kernel = false;

class Problem {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("items", "12", 4, 1000, "the depth"),
        bt::word_parameter("fault", "none",
                           "none|low-bound|caprice|threads|undo|bound|tail|key|key-repeats|"
                           "dominates|weight|overflow|kernel|never-complete|promising-throws|"
                           "value-throws|apply-throws|bound-throws",
                           "which promise is broken"),
    };
    explicit Problem(const bt::Parameters& parameters)
        : items_(static_cast<std::int32_t>(parameters.integer("items"))),
          fault_(parameters.word("fault")) {
        spoil_kernel = fault_ == "kernel";
    }

    bt::OneOf<Bag, WeightedBag> choose_model(bt::Goal goal) const {
        if (goal == bt::Goal::count && fault_ == "weight") return WeightedBag(items_, fault_);
        return Bag(items_, fault_);
    }

private:
    std::int32_t items_;
    std::string_view fault_;
};

// The SDK's kernels cannot be made to disagree with the members, so this stands in a dive whose
// solutions are one short now and then, as a compiler's fault might make them.
const bt_kernels* true_kernels = nullptr;
const bt_dive_kernel* true_dive = nullptr;

const bt_dive_kernel* spoilt_dive(const bt_dive_setup* setup) {
    static bt_dive_kernel spoilt;
    const bt_dive_kernel* dive_kernel = true_kernels->dive(setup);
    if (dive_kernel == nullptr) return nullptr;
    spoilt = *(true_dive = dive_kernel);
    spoilt.run = [](void* dive, const bt_budget* budget, bt_tally* tally) {
        const std::uint32_t event = true_dive->run(dive, budget, tally);
        tally->gain -= tally->gain % 7 == 0 ? 1 : 0;
        return event;
    };
    return &spoilt;
}

}  // namespace

extern "C" const bt_plugin* bt_plugin_entry(const bt_host* host) {
    static const bt_plugin* const sound =
        bt::hosting::export_plugin<Problem>(host, "faulty", "A knapsack with one fault");
    static bt_model_type type = *sound->models[0];
    type.kernels = [](std::uint32_t cpu) {
        true_kernels = sound->models[0]->kernels(cpu);
        static bt_kernels spoilt;
        spoilt = {sizeof spoilt, spoilt_dive, true_kernels->expand, true_kernels->follow, false};
        return spoil_kernel ? &spoilt : true_kernels;
    };
    static const std::array models{static_cast<const bt_model_type*>(&type), sound->models[1]};
    static bt_plugin plugin = *sound;
    plugin.models = models.data();
    return &plugin;
}
