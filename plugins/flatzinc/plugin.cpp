#include <array>
#include <bt/constraints/plugin.hpp>
#include <optional>
#include <string>
#include <vector>

#include "parser.hpp"

namespace flatzinc {

class Problem : public bt::cp::Model {
public:
    static constexpr std::uint32_t model_version = 1;
    static constexpr std::array declared_parameters{
        bt::boolean_parameter("free", "false", "let a strategy depart from the search annotations"),
    };
    static constexpr const char* input_format =
        "FlatZinc with integers, Booleans and sets, as minizinc --solver bt --compile writes it";

    static std::optional<Problem> read_instance(bt::Reader& reader,
                                                const bt::Parameters& parameters) {
        if (reader.instances_read() != 0) return std::nullopt;
        Problem problem;
        problem.outputs_ = parse(reader, problem, !parameters.boolean("free"));
        return problem;
    }

    std::string print_solution(const bt::cp::Solution& solution) const override {
        if (outputs_.empty()) return Model::print_solution(solution);
        std::string text;
        for (const Output& output : outputs_) {
            if (!text.empty()) text += '\n';
            output.print(solution, text);
        }
        return text;
    }

    void solution_data(const bt::cp::Solution& solution, bt::Data& data) const override {
        if (outputs_.empty()) return Model::solution_data(solution, data);
        for (const Output& output : outputs_) output.add_to(data, solution);
    }

private:
    std::vector<Output> outputs_;
};

}  // namespace flatzinc

BT_CONSTRAINT_PLUGIN(flatzinc::Problem, "flatzinc", "Any MiniZinc model, once it is flattened")
