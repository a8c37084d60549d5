// A Golomb ruler with three objectives: the shortest, then the latest second mark, in halves, and
// then the earliest third mark. With `short`, it assumes a length that no ruler has.
#include <array>
#include <bt/constraints.hpp>
#include <cstddef>
#include <vector>

using namespace bt::cp;

class RankedRuler : public Model {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("marks", "8", 3, 20, "the number of marks"),
        bt::boolean_parameter("short", "false", "assume a length of at most the number of marks"),
    };

    explicit RankedRuler(const bt::Parameters& parameters) {
        const Value marks = parameters.integer("marks");
        const std::vector<Int> at =
            integers(static_cast<std::size_t>(marks), 0, marks * marks, "at");
        add(Sum(at[0]) == 0, "origin");
        Ints distances;
        for (std::size_t later = 1; later < at.size(); ++later) {
            add(Sum(at[later - 1]) < at[later], "order");
            for (std::size_t earlier = 0; earlier < later; ++earlier)
                distances.push_back(value_of(Sum(at[later]) - at[earlier]));
        }
        add(all_different(distances), "distances");
        minimize(at.back());
        then_maximize(5 * Sum(at[1]), 1);
        then_minimize(at[2]);
        if (parameters.boolean("short"))
            assume({whether(Sum(at[0]) >= 0), whether(Sum(at.back()) <= marks)});
    }
};

BT_CONSTRAINT_PLUGIN(RankedRuler, "ranked_ruler", "A Golomb ruler with three objectives")
