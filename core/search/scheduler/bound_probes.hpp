// Tightens the bound. A dive that pretends to have a solution of some gain, and finishes, proves
// that there is none better. Each such probe aims a little nearer the best solution than the last.
#pragma once

#include <optional>

#include "search/engines/depth_first.hpp"
#include "search/scheduler/search.hpp"

namespace bt::search {

class BoundProbes : public Search {
public:
    explicit BoundProbes(ProvingContext& context) : context_(context) {}

    const char* name() const override { return "a probe of the bound"; }
    bool is_ready() override;
    void run(std::uint64_t nodes) override;

private:
    void begin_probe();

    ProvingContext& context_;
    std::optional<Probe> probe_;
    bt_shared aim_{no_gain, 0};
    double stride_ = 1.0 / 64;  // as a share of the gap
    bool is_shortest_stride_ = false;
    std::uint64_t probe_nodes_ = 0, finished_nodes_ = 0;
};

}  // namespace bt::search
