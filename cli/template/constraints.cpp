// Give each of n guests a seat in a row. Each guest quarrels with the next on the list, so those
// two sit at least three seats apart, and the quarrelling pairs should be as far apart as can be in
// all. Replace it with your own problem: declare the variables, then add the constraints.
#include <array>
#include <bt/constraints.hpp>
#include <cstddef>
#include <vector>

using namespace bt::cp;

class Problem : public Model {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("n", "8", 1, 1000, "the number of guests"),
    };

    // To read a file instead, declare `input_format` and `read_instance`, as in any plugin.
    explicit Problem(const bt::Parameters& parameters) {
        const Value guests = parameters.integer("n");
        const std::vector<Int> seat = integers(static_cast<std::size_t>(guests), 1, guests, "seat");
        add(all_different(seat), "one guest to a seat");

        Sum total;
        for (std::size_t guest = 0; guest + 1 < seat.size(); ++guest) {
            const Int distance = absolute(seat[guest] - seat[guest + 1]);
            add(distance >= 3, "quarrelling guests sit apart");
            total += distance;
        }
        maximize(total);
    }

    // Each variable is shown by its name. To show a solution in another way, override these:
    //   std::string print_solution(const Solution&) const;
    //   void solution_data(const Solution&, bt::Data&) const;
    //   void draw(const Solution&, bt::Picture&) const;
};

BT_CONSTRAINT_PLUGIN(Problem, "@NAME@", "Seats that keep quarrelling guests far apart")
