// A search that a model brings of its own, on as many threads as are free. Each thread has its own
// settings, and its own run, which lasts from one turn to the next.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <optional>

#include "search/model_searches/clause_exchange.hpp"
#include "search/model_searches/search_run.hpp"
#include "search/scheduler/search.hpp"

namespace bt::search {

class ThreadedSearch : public Search {
public:
    static std::unique_ptr<Search> complete(ProvingContext& context,
                                            const bt_search_kernel& kernel) {
        return std::make_unique<ThreadedSearch>(context, &context, kernel);
    }
    static std::unique_ptr<Search> improving(Context& context, const bt_search_kernel& kernel) {
        return std::make_unique<ThreadedSearch>(context, nullptr, kernel);
    }
    ThreadedSearch(Context& context, ProvingContext* proving, const bt_search_kernel& kernel)
        : context_(context), proving_(proving), kernel_(kernel) {}

    const char* name() const override { return kernel_.name; }
    bool is_ready() override;
    void run(std::uint64_t nodes) override;
    bool has_paid() const override { return has_paid_; }
    double promise() const override { return promise_; }
    void finish() override { save_clauses(); }

private:
    struct Stream {
        std::size_t number;
        std::optional<SearchRun> run{};
    };

    Stream& stream(std::size_t number);
    bool wants_more_threads() const;
    void begin(Stream& stream);
    std::uint64_t run_slice(Stream& stream);
    void note_progress(Gain ceiling_before);
    void save_clauses();

    Context& context_;
    ProvingContext* proving_;  // null unless the search is complete
    const bt_search_kernel& kernel_;
    ClauseExchange exchange_;
    std::deque<Stream> streams_;
    std::atomic<bool> is_done_ = false;  // more work would be of no use
    Clock::duration saved_at_{};
    double closed_share_ = 0;  // of the gap, since it last paid
    bool has_paid_ = false;
    std::atomic<double> promise_ = 0;
};

// Under `keep: optimal` a value that is not the optimum may have millions of ties. This finds the
// optimum without listing any.
void find_optimum(ProvingContext& context, const bt_search_kernel& complete);

}  // namespace bt::search
