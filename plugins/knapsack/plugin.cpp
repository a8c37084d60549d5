#include <array>
#include <bt/plugin.hpp>
#include <optional>
#include <string>
#include <utility>

#include "layouts.hpp"
#include "model.hpp"
#include "packing.hpp"

namespace knapsack {

class Problem {
public:
    static constexpr std::array declared_parameters{
        bt::decimal_parameter("capacity", nullptr, 0, INT64_MAX,
                              "needed for a CSV file; in other layouts it replaces the file's"),
        bt::text_parameter("columns", nullptr,
                           "the columns in order, such as weight,profit; in a CSV file also "
                           "quantity, name and ignore"),
        bt::word_parameter("decimal_mark", "auto", "auto|point|comma",
                           "which mark starts the decimals in 1.200 and 1,200; the other marks "
                           "thousands"),
        bt::boolean_parameter("skip_totals", nullptr,
                              "whether a CSV row that looks like totals is left out; by default, "
                              "only if it has that label and the sums are right"),
        bt::word_parameter(
            "layout", "auto", "auto|capacity-first|items",
            "for a file that gives the capacity before the number of items, or gives neither"),
    };
    static constexpr const char* input_format =
        "up to 1,000,000 items: the plain, kplib, Pisinger csv or Jooken layout, or a CSV whose "
        "header names profit (or value or price), weight and perhaps name and quantity";

    static std::optional<Problem> read_instance(bt::Reader& reader,
                                                const bt::Parameters& parameters) {
        Options options{parameters.word("layout"), parameters.word("decimal_mark")};
        if (parameters.has("capacity")) options.capacity = parameters.decimal("capacity");
        if (parameters.has("columns")) options.columns = columns_listed(parameters.text("columns"));
        if (parameters.has("skip_totals")) options.skip_totals = parameters.boolean("skip_totals");
        std::optional<Instance> instance = read_layout(reader, options);
        return instance ? std::optional(Problem(std::move(*instance))) : std::nullopt;
    }

    using Models = bt::OneOf<ByEfficiency, HeavyFirst, WithQuantities>;

    Models choose_model(bt::Goal /*goal*/) const {
        if (!instance_.quantities.empty()) return WithQuantities(instance_);
        std::vector<std::size_t> order = by_efficiency(instance_);
        if (HeavyFirst::suits(instance_, order)) return HeavyFirst(instance_, order);
        return ByEfficiency(instance_, std::move(order));
    }

    std::optional<Models> bt_named_model(std::string_view name, bt::Goal /*goal*/) const {
        if (name == WithQuantities::model_name) return WithQuantities(instance_);
        if (!instance_.quantities.empty()) return std::nullopt;
        if (name == ByEfficiency::model_name)
            return ByEfficiency(instance_, by_efficiency(instance_));
        const std::vector<std::size_t> order = by_efficiency(instance_);
        if (name == HeavyFirst::model_name && order.size() <= HeavyFirst::most_items)
            return HeavyFirst(instance_, order);
        return std::nullopt;
    }

    int decimal_places() const { return instance_.profit_places; }

    template <class Model>
    std::string print_solution(const bt::Solution<Model>& solution) const {
        return packing_text(instance_,
                            Packing(instance_, solution.model.order(), solution.choices));
    }

    template <class Model>
    void solution_data(const bt::Solution<Model>& solution, bt::Data& data) const {
        const Packing packing(instance_, solution.model.order(), solution.choices);
        data.set("items", packing.items);
        data.set("profit", packing.profit);
        data.set("weight", packing.weight);
        if (instance_.names.empty()) return;
        std::vector<std::string_view> names;
        names.reserve(packing.items.size());
        for (const std::size_t number : packing.items)
            names.emplace_back(instance_.names[number - 1]);
        data.set("names", names);
    }

    template <class Model>
    void draw(const bt::Solution<Model>& so_far, bt::Picture& picture) const {
        draw_packing(instance_, Packing(instance_, so_far.model.order(), so_far.choices), picture);
    }

private:
    explicit Problem(Instance instance) : instance_(std::move(instance)) {}

    Instance instance_;
};

}  // namespace knapsack

BT_PLUGIN(knapsack::Problem, "knapsack", "The most profitable items that fit, each at most once")
