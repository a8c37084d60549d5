// A first solution for a large global constraint, which a search would have to reach one decision
// at a time. It is proposed once.
#pragma once

#include "constraints/search/local/local_search.hpp"

namespace bt::cp {

class Construction : public LocalSearch {
public:
    static double weight_for(const CompiledModel& model);
    Construction(const CompiledModel& model, const bt_search_setup& setup)
        : LocalSearch(model, setup) {}

private:
    void step() override;
    void adopt_incumbent() override { give_up(); }
};

}  // namespace bt::cp
