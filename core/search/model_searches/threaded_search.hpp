// A search that a model brings of its own. Each stream has its own settings, and its own run, which
// lasts from one turn to the next.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "search/model_searches/clause_exchange.hpp"
#include "search/model_searches/search_run.hpp"
#include "search/scheduler/search.hpp"

namespace bt::search {

class ThreadedSearch : public StreamedSearch {
public:
    static std::unique_ptr<Search> complete(ProvingContext& context,
                                            const bt_search_kernel& kernel) {
        return std::make_unique<ThreadedSearch>(context, &context, kernel);
    }
    static std::unique_ptr<Search> improving(Context& context, const bt_search_kernel& kernel) {
        return std::make_unique<ThreadedSearch>(context, nullptr, kernel);
    }
    ThreadedSearch(Context& context, ProvingContext* proving, const bt_search_kernel& kernel)
        : context_(context),
          proving_(proving),
          kernel_(kernel),
          streams_(context.resources.cores.total()) {}

    const char* name() const override { return kernel_.name; }
    bool is_ready() override;
    std::size_t most_streams() const override;
    Turn run_stream(std::size_t number, std::uint64_t nodes,
                    const std::atomic<bool>& is_cut_short) override;
    double promise() const override { return promise_; }
    void finish() override { save_clauses(); }

private:
    struct Stream {
        std::optional<SearchRun> run;
        std::size_t inbox = 0;
        double closed_share = 0;  // of the gap, since it last paid
    };

    void begin(std::size_t number);
    SearchRun::Slice run_slice(Stream& stream, Gain ceiling);
    bool has_ceiling() const;
    Gain proved_ceiling() const { return has_ceiling() ? proving_->proof.ceiling() : unlimited; }
    void save_clauses();

    Context& context_;
    ProvingContext* proving_;  // null unless the search is complete
    const bt_search_kernel& kernel_;
    ClauseExchange exchange_;
    std::vector<Stream> streams_;
    std::atomic<bool> is_done_ = false;  // more work would be of no use
    Clock::duration saved_at_{};
    std::atomic<double> promise_ = 0;
};

// Under `keep: optimal` a value that is not the optimum may have millions of ties. This finds the
// optimum without listing any.
void find_optimum(ProvingContext& context, const bt_search_kernel& complete);

}  // namespace bt::search
