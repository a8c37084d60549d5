#pragma once

#include <cstdint>
#include <memory>

#include "search/engines/depth_first.hpp"

namespace bt::search {

// Depth-first search with tables that last from one call to the next. With no key and no dominance
// it is plain depth-first search.
class Memo {
public:
    explicit Memo(ProvingContext& context);
    ~Memo();

    // Returns how many times as many nodes it would have taken without the memo, as far as the
    // memo can tell. The plan's observer is the memo's to set.
    double search(DepthFirst plan = {});

    struct Tables;

private:
    ProvingContext& context_;
    std::unique_ptr<Tables> tables_;
};

// For a strategy that has met the memory budget and freed its tables. It keeps the best solution
// and the bound. It returns early at a cycle.
void go_on_depth_first(ProvingContext& context);

}  // namespace bt::search
