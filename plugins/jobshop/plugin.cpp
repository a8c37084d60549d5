#include <array>
#include <bt/constraints.hpp>
#include <optional>
#include <string>
#include <utility>

#include "gantt_chart.hpp"
#include "instance.hpp"
#include "model.hpp"

namespace jobshop {

class Problem : public bt::cp::Model {
public:
    static constexpr std::uint32_t model_version = 1;
    static constexpr std::array declared_parameters{bt::word_parameter(
        "layout", "auto", layout_names,
        "'machine duration' pairs, 'duration machine' pairs, or a matrix of "
        "times and one of machines in either order; short-jobs is one line of pairs for each job")};
    static constexpr const char* input_format =
        "'JOBS MACHINES', then a line for each job with 'machine duration' for each operation";

    static std::optional<Problem> read_instance(bt::Reader& reader,
                                                const bt::Parameters& parameters) {
        std::optional<Instance> shop = read_shop(reader, parameters.word("layout"));
        if (!shop) return std::nullopt;
        return Problem(std::move(*shop));
    }

    std::string print_solution(const bt::cp::Solution& solution) const override {
        std::string text;
        for (std::size_t index = 0; index < starts_.size(); ++index) {
            if (is_filler(index)) continue;
            const bool starts_job = index % shop_.machines == 0;
            if (starts_job && index != 0) text += '\n';
            text += starts_job ? "job " + std::to_string(index / shop_.machines + 1) + ": " : ", ";
            const auto [machine, duration] = shop_.operations[index];
            const bt::cp::Value start = solution[starts_[index]];
            text += 'M' + std::to_string(machine + shop_.first_machine) + ' ' +
                    std::to_string(start) + '-' + std::to_string(start + duration);
        }
        return text;
    }

    void draw(const bt::cp::Solution& so_far, bt::Picture& picture) const override {
        draw_gantt_chart(shop_, starts_, so_far, picture);
    }

private:
    explicit Problem(Instance shop) : shop_(std::move(shop)), starts_(add_schedule(*this, shop_)) {
        // Left free, a filler would make many solutions of one schedule.
        for (std::size_t index = 0; index < starts_.size(); ++index) {
            if (!is_filler(index)) continue;
            add(starts_[index] == starts_[index - 1] + shop_.operations[index - 1].duration,
                "the end of a job");
        }
    }

    bool is_filler(std::size_t operation) const {
        return operation % shop_.machines >= shop_.lengths[operation / shop_.machines];
    }

    Instance shop_;
    bt::cp::Ints starts_;
};

}  // namespace jobshop

BT_CONSTRAINT_PLUGIN(jobshop::Problem, "jobshop",
                     "The schedule of jobs on machines that ends soonest")
