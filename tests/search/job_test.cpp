#include "search/job/job.hpp"

#include <thread>

#include "search/parallel/helper_threads.hpp"
#include "support/idle_job.hpp"
#include "support/test.hpp"

namespace job_test {

struct IdleJob : testing::Test, support::IdleJob {
    IdleJob() : support::IdleJob("knapsack", "2 5\n3 4\n2 3\n", 3) {}
};

// Strategies size their turns by the difference of two readings.
TEST_F(IdleJob, ItsWorkDoesNotFallWhenARankSendsItsStatistics) {
    bt::Statistics done;
    done.nodes = 5;
    done.refused = 2;
    done.work = 11;
    for (int turn = 0; turn < 2; ++turn) {
        job.meter.record(done);
        EXPECT_EQ(job.take_statistics().nodes, 5U);
    }
    EXPECT_EQ(job.meter.nodes(), 10U);
    EXPECT_EQ(job.meter.total_steps(), 14U);
    EXPECT_EQ(job.meter.work(), 22U);
}

TEST_F(IdleJob, HelpersThatHaveEndedAreNotReplacedUntilTheyAreJoined) {
    ASSERT_TRUE(cores.try_take());  // this thread's
    bt::search::ProvingContext context(job);
    bt::search::HelperThreads helpers(context);
    EXPECT_TRUE(helpers.try_start([] {}));
    EXPECT_TRUE(helpers.try_start([] {}));
    while (!cores.any_free()) std::this_thread::yield();
    EXPECT_FALSE(helpers.try_start([] {}));
    helpers.join();
    EXPECT_TRUE(helpers.try_start([] {}));
}

}  // namespace job_test
