// Vehicles that leave a depot, visit places and return.
#pragma once

#include <bt/constraints/scheduling.hpp>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace bt::cp {

class Model;

// The variables of some routes. Place 0 is the depot.
struct Fleet {
    std::string name;
    // By node. Node v is vehicle v at the depot, and the places from 1 on follow those. The routes
    // make one cycle, in which each vehicle returns to the node of the next. A place that is left
    // out is its own successor.
    std::vector<Int> successors;

    // By place. The depot and a place that is left out have vehicle -1, and are not visited.
    std::vector<Int> vehicle;
    std::vector<Bool> visited;
    // By vehicle. `Routes::time` fills `returns`.
    std::vector<Bool> used;
    std::vector<Int> returns;
};

// `Model::routes` makes one. It adds to that model, which must not have been moved since.
class Routes : public Fleet {
public:
    Routes(Model& model, Fleet fleet) : Fleet(std::move(fleet)), model_(&model) {}

    // A vehicle leaves with a load of 0, and each place adds its demand, which may be negative. The
    // load stays from 0 to the capacity. The depot's demand is 0.
    void load(const std::vector<Value>& demands, Value capacity, std::string_view label = {});
    void load(const std::vector<Value>& demands, const std::vector<Value>& capacities,
              std::string_view label = {});

    // When the visit to each place begins, which is within its window. minutes[i][j] includes the
    // stay at i, and a vehicle may wait. It leaves and returns within its shift; with no shifts,
    // within windows[0]. The depot and a place that is left out begin when their windows open.
    std::vector<Int> time(const Matrix& minutes, const std::vector<Range>& windows,
                          const std::vector<Range>& shifts = {}, std::string_view label = {});

    // The sum over the arcs that are driven.
    Int total(const Matrix& costs);

private:
    Model* model_;
};

// What `Routes` is made of, for one who translates another language. Nodes are those of a Fleet.
struct Arcs {
    Ints successors;
    std::size_t vehicles;
    // By place. One row stands for equal rows, and none for zeros. A loop weighs 0, and so does the
    // arc of a vehicle that stays home.
    Matrix weights;
};
// The successors differ. For each arc from i to another node j: arriving[j] - leaving[i] is its
// weight, or at least that if it `may_wait` and j is no depot.
Constraint along_arcs(const Arcs& arcs, const Ints& leaving, const Ints& arriving, bool may_wait);
Constraint is_total_of_arcs(Int total, const Arcs& arcs);

}  // namespace bt::cp
