#include <algorithm>
#include <array>
#include <bt/plugin.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bitset_model.hpp"
#include "column_model.hpp"
#include "dlx_format.hpp"
#include "drawing.hpp"
#include "sparse_model.hpp"

namespace exact_cover {

class Problem {
public:
    static constexpr std::array declared_parameters{
        bt::word_parameter("layout", "auto", "auto|names|matrix",
                           "whether an option names its items, or is a row of 0 and 1; needed only "
                           "if items are named 0 and 1"),
    };
    static constexpr const char* input_format =
        "a line of items, with a lone | before any secondary ones, then an option on each line; a "
        "secondary item may be item:colour; or a matrix of 0 and 1, with a row for each option";

    static std::optional<Problem> read_instance(bt::Reader& reader,
                                                const bt::Parameters& parameters) {
        std::optional<Matrix> matrix = read_matrix(reader, parameters.word("layout"));
        return matrix ? std::optional(Problem(std::move(*matrix))) : std::nullopt;
    }

    using Models = bt::OneOf<ColumnModel, BitsetModel<2>, BitsetModel<4>, SparseModel>;

    Models choose_model(bt::Goal /*goal*/) const {
        if (ColumnModel::suits(matrix_)) return ColumnModel(matrix_);
        const std::size_t atoms = matrix_.item_of_atom.size();
        if (atoms <= 128 && filtering_pays(2)) return BitsetModel<2>(matrix_);
        if (atoms <= 256 && filtering_pays(4)) return BitsetModel<4>(matrix_);
        return SparseModel(matrix_);
    }

    std::optional<Models> bt_named_model(std::string_view name, bt::Goal /*goal*/) const {
        const std::size_t atoms = matrix_.item_of_atom.size();
        if (name == ColumnModel::model_name && ColumnModel::suits(matrix_))
            return ColumnModel(matrix_);
        if (name == BitsetModel<2>::model_name && atoms <= 128) return BitsetModel<2>(matrix_);
        if (name == BitsetModel<4>::model_name && atoms <= 256) return BitsetModel<4>(matrix_);
        if (name == SparseModel::model_name) return SparseModel(matrix_);
        return std::nullopt;
    }

    template <class Model>
    std::string print_solution(const bt::Solution<Model>& solution) const {
        std::string text;
        for (const Index number : numbers(solution))
            text.append(matrix_.text_of(number - 1)) += '\n';
        return text;
    }

    template <class Model>
    static void solution_data(const bt::Solution<Model>& solution, bt::Data& data) {
        data.set("options", numbers(solution));
    }

    template <class Model>
    void draw(const bt::Solution<Model>& so_far, bt::Picture& picture) const {
        draw_options(matrix_, std::vector<Index>(so_far.choices.begin(), so_far.choices.end()),
                     picture);
    }

    std::string why_infeasible() const {
        const std::vector<Index> lengths = matrix_.column_lengths();
        for (Index item = 0; item < matrix_.primaries; ++item) {
            if (lengths[item] == 0)
                return "item " + bt::quote(matrix_.names[item]) + " is in no option";
        }
        return "";
    }

private:
    explicit Problem(Matrix matrix) : matrix_(std::move(matrix)) {}

    // A filter reads every live option, at a cycle or so for each word. Sparse sets touch only
    // those that clash, at several cycles for each of their items.
    bool filtering_pays(double words) const {
        double pairs = 0;
        for (const double length : matrix_.column_lengths()) pairs += length * length;
        const double options = std::max(1U, matrix_.options());
        const double share_that_clashes = std::min(1.0, pairs / options / options);
        return share_that_clashes * static_cast<double>(matrix_.uses.size()) / options * 20 >=
               words;
    }

    template <class Model>
    static std::vector<Index> numbers(const bt::Solution<Model>& solution) {
        std::vector<Index> result(solution.choices.begin(), solution.choices.end());
        for (Index& option : result) ++option;
        std::ranges::sort(result);
        return result;
    }

    Matrix matrix_;
};

}  // namespace exact_cover

BT_PLUGIN(exact_cover::Problem, "exact-cover",
          "Options that cover each item once: tilings, timetables, puzzles")
