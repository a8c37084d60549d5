#include <algorithm>
#include <array>
#include <bt/constraints/plugin.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "translation.hpp"

namespace cp_model {

class Problem : public bt::cp::Model {
public:
    static constexpr std::uint32_t model_version = 1;
    static constexpr std::array declared_parameters{
        bt::boolean_parameter("fixed_search", "false",
                              "branch only as the model's decision strategies say"),
    };
    static constexpr const char* input_format =
        "A CP-SAT model in the binary or the text form, as export_to_file writes it";

    static std::optional<Problem> read_instance(bt::Reader& reader,
                                                const bt::Parameters& parameters) {
        if (reader.instances_read() != 0) return std::nullopt;
        std::string bytes;
        for (std::string_view piece; !(piece = reader.next_bytes(1 << 16)).empty();) bytes += piece;
        if (bytes.empty()) reader.warn("the input is empty, which is a model with no variables");
        const ModelFile file(std::move(bytes));
        Problem problem;
        problem.variables_ = translate(file, problem);
        for (const proto::Variable& variable : file.model().variables())
            problem.names_.push_back(variable.name().empty()
                                         ? '#' + std::to_string(problem.names_.size())
                                         : variable.name());
        if (parameters.boolean("fixed_search") && !file.model().search_strategy().empty())
            problem.follow_branching();
        return problem;
    }

    std::string print_solution(const bt::cp::Solution& solution) const override {
        std::string text;
        for (std::size_t index = 0; index < names_.size(); ++index)
            text += names_[index] + " = " + std::to_string(solution[variables_[index]]) + '\n';
        return text;
    }

    // Only the first few variables, since each solution that Python is given is drawn.
    void draw(const bt::cp::Solution& so_far, bt::Picture& picture) const override {
        constexpr std::size_t most_shown = 16;
        if (draw_timelines(so_far, picture)) return;
        if (names_.size() > most_shown)
            picture.text({0, most_shown + 0.5},
                         "Not drawn: " + std::to_string(names_.size() - most_shown) + " more", 0.5,
                         bt::Tone::faint, bt::Align::start);
        for (std::size_t index = 0; index < std::min(names_.size(), most_shown); ++index) {
            const auto y = static_cast<double>(index);
            const Int x = variables_[index];
            picture.text({-0.3, y + 0.5}, names_[index], 0.5, bt::Tone::ink, bt::Align::end);
            picture.box({0, y + 0.05}, {6, 0.9}, bt::Tone::shade);
            if (so_far.is_fixed(x)) picture.text({3, y + 0.5}, std::to_string(so_far[x]), 0.5);
        }
    }

private:
    Ints variables_;
    std::vector<std::string> names_;
};

}  // namespace cp_model

BT_CONSTRAINT_PLUGIN(cp_model::Problem, "cp-model", "Any model that was written for CP-SAT")
