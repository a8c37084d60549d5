#include <array>
#include <bt/constraints.hpp>
#include <optional>
#include <string>

#include "instance.hpp"
#include "model.hpp"

namespace jobshop {

class Problem : public bt::cp::Model {
public:
    static constexpr std::uint32_t model_version = 1;
    static constexpr std::array declared_parameters{bt::word_parameter(
        "layout", "auto", layout_names,
        "'machine duration' pairs, 'duration machine' pairs, or a matrix of "
        "times and one of machines in either order; short-jobs is one line of pairs for each job; "
        "flexible is the .fjs format, and flexible-matrix has a row of times for each operation")};
    static constexpr const char* input_format =
        "'JOBS MACHINES', then a line for each job with 'machine duration' for each operation; or "
        "a flexible shop in the .fjs format";

    static std::optional<Problem> read_instance(bt::Reader& reader,
                                                const bt::Parameters& parameters) {
        std::optional<Instance> shop = read_shop(reader, parameters.word("layout"));
        if (!shop) return std::nullopt;
        return Problem(*shop);
    }

    std::string print_solution(const bt::cp::Solution& solution) const override {
        std::string text;
        for (std::size_t number = 0; const std::vector<Task>& job : schedule_) {
            text += (text.empty() ? "job " : "\njob ") + std::to_string(++number) + ": ";
            for (const Task& task : job) {
                text += (&task == job.data() ? "M" : ", M") +
                        std::to_string(solution[task.machine]) + ' ' +
                        std::to_string(solution[task.time.start]) + '-' +
                        std::to_string(solution[task.time.end]);
            }
        }
        return text;
    }

private:
    explicit Problem(const Instance& shop) : schedule_(add_schedule(*this, shop)) {}

    Schedule schedule_;
};

}  // namespace jobshop

BT_CONSTRAINT_PLUGIN(jobshop::Problem, "jobshop",
                     "The schedule of jobs on machines that ends soonest")
