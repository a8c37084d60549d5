// A safe face on the learning kernel of a model made of constraints.
#pragma once

#include <bt/abi.h>

#include <bt/named_values.hpp>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "host/model/kernels.hpp"

namespace bt::host {

// Each member means what its namesake in bt_constraints does.
class Learner {
public:
    Learner(const Model& model, const bt_learner_setup& setup);
    Learner(const Learner&) = delete;
    Learner& operator=(const Learner&) = delete;
    ~Learner() { release(kernel_.destroy, learner_); }

    DiveEvent run(bt_learning& learning, bt_tally& tally);
    Path solution();
    void guide(const Path& solution);
    std::size_t hint(std::span<const NamedValues> values);
    std::string share(bool all);
    void hear(std::string_view knowledge);

private:
    const bt_constraints& kernel_;
    void* learner_ = nullptr;
};

}  // namespace bt::host
