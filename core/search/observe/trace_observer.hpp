// Watches a dive for a job's trace and profile, around the strategy's own observer if there is one.
#pragma once

#include <memory>
#include <vector>

#include "search/job/context.hpp"
#include "search/observe/node_observer.hpp"
#include "search/observe/profile.hpp"
#include "search/observe/tracer.hpp"

namespace bt::search {

class TraceObserver : public NodeObserver {
public:
    TraceObserver(Context& context, std::unique_ptr<NodeObserver> inner, Tracer* tracer,
                  bool is_sample = false)
        : context_(context), inner_(std::move(inner)), tracer_(tracer), is_sample_(is_sample) {}
    TraceObserver(const TraceObserver&) = delete;
    TraceObserver& operator=(const TraceObserver&) = delete;
    ~TraceObserver() override;

    std::uint32_t shows() const override;
    void begin(const host::Work& work) override;
    bool visit(const bt_node& node) override;
    void split_at(std::size_t depth) override;
    void flush(Statistics& into) override;

private:
    struct Open {
        host::State state;
        std::string words;
    };

    void tell(Step::Kind kind, const bt_node& node);

    Context& context_;
    std::unique_ptr<NodeObserver> inner_;
    Tracer* tracer_;
    bool is_sample_;
    DepthCounts counts_;
    bool childless_ = false;  // the deepest open node
    std::vector<Open> open_;  // only for a trace
};

// Adds to the job's profile the next few nodes of this work, which stays undone. It gives up
// where that would take much time or memory, and never fails.
void sample_for_profile(Context& context, const host::Work& work);

}  // namespace bt::search
