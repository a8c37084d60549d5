// A problem as variables, constraints and perhaps an objective.
#pragma once

#include <bt/abi.h>

#include <bt/constraints/custom.hpp>
#include <bt/constraints/expressions.hpp>
#include <bt/constraints/routes.hpp>
#include <bt/constraints/scheduling.hpp>
#include <bt/picture.hpp>
#include <bt/solution.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace bt::cp {

// Which variable a search fixes next. Ties go to the first.
enum class Pick : std::uint8_t {
    in_order,
    fewest_values,
    most_values,
    smallest_min,
    largest_max,
    most_constraints,
    fewest_values_then_most_constraints,
    largest_regret,  // the gap between its two smallest values
    most_failures,   // for each value that it has left
    random,
};

// What it tries first for that variable.
enum class Try : std::uint8_t {
    automatic,
    min,
    max,
    middle,  // the value nearest to the mean of the bounds
    median,
    random,
    lower_half,
    upper_half,
    not_min,
    not_max,
};

struct Restarts {
    enum class Growth : std::uint8_t { none, constant, linear, geometric, luby };
    Growth growth = Growth::none;
    std::uint64_t failures = 100;  // in the first run
    double base = 1.5;             // of geometric growth
};

struct Description;
struct View;

// The values of a solution. In `draw` it may be a state on the way to one.
class Solution {
public:
    Value operator[](Int x) const { return min(x); }
    bool operator[](Bool b) const { return min(b) != 0; }
    Value operator[](const Sum& sum) const;
    // The places of each vehicle, in order and without the depot.
    Matrix operator[](const Fleet& fleet) const;

    Value min(Int x) const;
    Value max(Int x) const { return -min(Int(x.id ^ 1, -x.offset)); }
    bool is_fixed(Int x) const { return min(x) == max(x); }

private:
    friend class ChoiceTree;
    enum class Stage : std::uint8_t { open, failed, complete };

    std::shared_ptr<const std::vector<View>>
        views_;  // where each of the author's variables is in the cells
    std::vector<Value> cells_;
    std::uint32_t phase_ = 0, index_ = 0;  // before these, the search has no open variable
    Stage stage_ = Stage::open;
};

// Use one as it is, or derive from it to say how a solution is shown. Bad arguments throw
// bt::InputError.
class Model {
public:
    Model();
    Model(const Model& other);  // the variables of the other serve in the copy too
    Model(Model&& other) noexcept;
    Model& operator=(Model&& other) noexcept;
    virtual ~Model();

    // Solutions differ in these variables, and show them by name. A name that is used again gets a
    // number, as in x#2. A bound may be `unbounded`, or its negative.
    Int integer(Value min, Value max, std::string name = {});
    Int integer_from(const std::vector<Value>& values, std::string name = {});
    Bool boolean(std::string name = {});
    std::vector<Int> integers(std::size_t count, Value min, Value max, std::string name = {});
    std::vector<Bool> booleans(std::size_t count, std::string name = {});

    // `within` is the earliest start and the latest end. The size is a range, a number or a sum. An
    // absent interval starts and ends at `within.first`. Its size is 0, and a sum is left free.
    Interval interval(Range size, Range within, bool optional = false, std::string name = {});
    template <std::convertible_to<Sum> Size>
    Interval interval(const Size& size, Range within, bool optional = false,
                      std::string name = {}) {
        return interval_of_size(size, within, optional, std::move(name));
    }
    // Each place but the depot is visited once, or at most once if it is `optional`.
    Routes routes(std::size_t places, std::size_t vehicles, const std::vector<Value>& optional = {},
                  std::string name = {});

    // The label names the constraint when it is found to conflict with others.
    void add(Constraint constraint, std::string_view label = {});
    void add(Bool condition, std::string_view label = {});
    void add(std::shared_ptr<const CustomConstraint> constraint);
    void add_if(Bool condition, Constraint constraint, std::string_view label = {});
    // These two take a constraint that has a negation.
    void add_iff(Bool condition, Constraint constraint, std::string_view label = {});
    Bool whether(Constraint constraint);

    // Each gives a variable that equals the result.
    Int value_of(const Sum& sum);
    Int element(const Ints& array, Int index);
    Int maximum(const Ints& items);
    Int minimum(const Ints& items);
    Int absolute(const Sum& x);
    Int product(Int x, Int y);
    Int quotient(Int x, Int y);
    Int remainder(Int x, Int y);
    Int power(Int base, Int exponent);

    // The objective is the sum over 10 to the power of `decimal_places`. These replace all others.
    void minimize(const Sum& objective, unsigned decimal_places = 0);
    void maximize(const Sum& objective, unsigned decimal_places = 0);
    // A further objective, which only decides between solutions that tie in the earlier ones.
    void then_minimize(const Sum& objective, unsigned decimal_places = 0);
    void then_maximize(const Sum& objective, unsigned decimal_places = 0);

    // A solution must have these, in place of any that were assumed before. If there is none, the
    // result's `conflict` has the positions of some that cannot all hold.
    void assume(std::vector<Bool> assumptions);

    // How to search, in stages. What is left is searched in a way that suits most models.
    void branch(const Ints& variables, Pick pick = Pick::in_order, Try first = Try::automatic);
    // A value to try first, for the search that learns.
    void hint(Int variable, Value value);
    // Keeps every strategy to the order of `branch`. Otherwise `learning` mixes it with its own.
    void follow_branching(Restarts restarts = {});
    // When there is no solution, find a few constraints that are enough to cause that.
    void explain_infeasibility();
    // For debugging: a search throws std::logic_error if it learns a clause that rules this out.
    void audit_with(const Ints& variables, const std::vector<Value>& solution);

    // As FlatZinc for `bt-run --problem flatzinc`. A custom constraint cannot be saved. If the file
    // cannot be written, this throws std::system_error, and an earlier one stays as it was.
    void save(const std::string& path) const;
    std::string as_flatzinc() const;

    // By default these show each variable by its name.
    virtual std::string print_solution(const Solution& solution) const;
    virtual void solution_data(const Solution& solution, Data& data) const;
    // By default it is `draw_timelines`, or else a table of the variables.
    virtual void draw(const Solution& so_far, Picture& picture) const;
    // A Gantt chart of the tasks, and a row for each vehicle. False if the model has neither.
    bool draw_timelines(const Solution& so_far, Picture& picture) const;

    // For one who translates another language.
    enum class Role : std::uint8_t { decision, auxiliary };
    // It is not shown, and makes no solution differ. `name` is for messages.
    Int hidden(Value min, Value max, Role role = Role::auxiliary, std::string_view name = {});
    // An array with these lengths, in the order of rows; with none, a single variable. Messages
    // count each index from 0, or from its number in `first_indices`.
    void show(std::string name, const Ints& variables, std::vector<std::size_t> lengths,
              bool as_booleans, std::vector<Value> first_indices = {});
    void distinguish_by(const Ints& variables);  // solutions differ in these too, unshown
    // These only note a name, by which a saved model finds them. A fleet replaces one of its name.
    void name_interval(std::string name, const Interval& interval);
    void name_fleet(const Fleet& fleet);
    void restrict_domain(Int variable, std::vector<Range> ranges);
    // The last constraint only gives a variable its meaning, so no explanation blames it.
    void mark_as_definition();
    // The label of the last constraint is not its author's, so a picture does not show it.
    void mark_as_unnamed();
    void set_line(std::uint64_t line);  // of the input, for the constraints that follow
    void print_bare();                  // the text of a solution is data: no status goes beside it
    const Description& description() const { return *description_; }

    // What bt::solve needs.
    using State = Solution;
    struct Choice {
        std::uint64_t variable;
        Value min, max;
    };
    class bt_Hosted {  // NOLINT(readability-identifier-naming): a name that no plugin has
    public:
        bt_Hosted(const Model& model, bool lists_solutions);
        bt_Hosted(const bt_Hosted&) = delete;
        bt_Hosted& operator=(const bt_Hosted&) = delete;
        ~bt_Hosted();

        const bt_model_type& type() const;
        const bt_model& abi() const { return abi_; }

    private:
        bt_model abi_{};
    };

private:
    Interval interval_of_size(const Sum& size, Range within, bool optional, std::string name);

    std::unique_ptr<Description> description_;
};

}  // namespace bt::cp
