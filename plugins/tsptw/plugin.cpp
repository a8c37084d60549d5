#include <array>
#include <bt/plugin.hpp>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "layouts.hpp"
#include "model.hpp"
#include "tour.hpp"

namespace tsptw {

class Problem {
public:
    static constexpr std::array declared_parameters{
        bt::word_parameter("objective", "travel_time", "travel_time|makespan",
                           "the sum of the arcs, or the time of return with waiting"),
        bt::word_parameter(
            "layout", "auto", "auto|matrix|dumas|solomon",
            "a matrix of times, or coordinates with the rounding of that collection"),
        bt::word_parameter("rounding", "auto", "auto|down|nearest|tenths|none",
                           "of distances between coordinates: down or to the nearest whole "
                           "number, down to tenths, or none beyond four decimal places"),
        bt::word_parameter("decimal_mark", "auto", "auto|point|comma",
                           "which mark starts the decimals in 1.200 and 1,200; the other marks "
                           "thousands"),
        bt::boolean_parameter(
            "ignore_demands", "false",
            "whether to read a file with demands or vehicles, and visit every node in one tour"),
        bt::boolean_parameter("accept_rounding", "false",
                              "whether a tour may be on time only because its times are rounded"),
    };
    static constexpr const char* input_format =
        "N up to 256, then N rows of N travel times, then N lines 'earliest latest'; or a line "
        "with the coordinates and window of each node, as Dumas and Solomon give them; node 0 is "
        "the depot";

    static std::optional<Problem> read_instance(bt::Reader& reader,
                                                const bt::Parameters& parameters) {
        const Options options{parameters.word("layout"), parameters.word("rounding"),
                              parameters.word("decimal_mark"),
                              parameters.boolean("ignore_demands")};
        std::optional<Instance> instance = read_layout(reader, options);
        if (!instance) return std::nullopt;
        if (parameters.boolean("accept_rounding")) instance->unrounded.reset();
        return Problem(std::move(*instance), parameters.word("objective") == "makespan");
    }

    using Models = bt::OneOf<Model<1>, Model<2>, Model<4>, LateStart<1>, LateStart<4>>;

    Models choose_model(bt::Goal goal) const {
        if (goal == bt::Goal::count && instance_.unrounded) instance_.unrounded->refuse_count();
        if (starts_late() && instance_.size() <= 64) return LateStart<1>(instance_, makespan_);
        if (starts_late()) return LateStart<4>(instance_, makespan_);
        if (instance_.size() <= 64) return Model<1>(instance_, makespan_);
        if (instance_.size() <= 128) return Model<2>(instance_, makespan_);
        return Model<4>(instance_, makespan_);
    }

    std::optional<Models> bt_named_model(std::string_view name, bt::Goal /*goal*/) const {
        const std::size_t size = instance_.size();
        if (name == LateStart<1>::model_name && size <= 64)
            return LateStart<1>(instance_, makespan_);
        if (name == LateStart<4>::model_name) return LateStart<4>(instance_, makespan_);
        if (starts_late()) return std::nullopt;
        if (name == Model<1>::model_name && size <= 64) return Model<1>(instance_, makespan_);
        if (name == Model<2>::model_name && size <= 128) return Model<2>(instance_, makespan_);
        if (name == Model<4>::model_name) return Model<4>(instance_, makespan_);
        return std::nullopt;
    }

    int decimal_places() const { return instance_.places; }

    template <class M>
    std::string print_solution(const bt::Solution<M>& solution) const {
        return tour_text(instance_, checked_tour(solution.choices));
    }

    template <class M>
    void solution_data(const bt::Solution<M>& solution, bt::Data& data) const {
        const Tour tour = checked_tour(solution.choices);
        data.set("tour", tour.nodes);
        data.set("arrivals", tour.arrivals);
    }

    template <class M>
    void draw(const bt::Solution<M>& so_far, bt::Picture& picture) const {
        draw_tour(instance_, Tour(instance_, so_far.choices), picture);
    }

private:
    Problem(Instance instance, bool makespan)
        : instance_(std::move(instance)), makespan_(makespan) {}

    Tour checked_tour(std::span<const Arc> arcs) const {
        Tour tour(instance_, arcs);
        if (instance_.unrounded)
            instance_.unrounded->refuse_if_late({tour.nodes.begin(), tour.nodes.end()});
        return tour;
    }

    bool starts_late() const { return instance_.earliest[0] != 0; }

    Instance instance_;
    bool makespan_;
};

}  // namespace tsptw

BT_PLUGIN(tsptw::Problem, "tsptw",
          "The shortest tour that reaches each node within its time window")
