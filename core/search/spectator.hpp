// Watches a dive for a job's trace and profile, around the strategy's own watcher if there is one.
#pragma once

#include <memory>
#include <vector>

#include "search/depth_first.hpp"
#include "search/profile.hpp"
#include "search/tracer.hpp"

namespace bt::search {

class Spectator : public Watcher {
public:
    Spectator(Job& job, std::unique_ptr<Watcher> inner, Tracer* tracer, bool is_sample = false)
        : job_(job), inner_(std::move(inner)), tracer_(tracer), is_sample_(is_sample) {}
    Spectator(const Spectator&) = delete;
    Spectator& operator=(const Spectator&) = delete;
    ~Spectator() override;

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

    Job& job_;
    std::unique_ptr<Watcher> inner_;
    Tracer* tracer_;
    bool is_sample_;
    DepthCounts counts_;
    bool childless_ = false;  // the deepest open node
    std::vector<Open> open_;  // only for a trace
};

// Adds to the job's profile the next few nodes of this work, which stays undone.
void sample_for_profile(Job& job, const host::Work& work);

}  // namespace bt::search
