#include "search/job/job.hpp"
#include "support/solving.hpp"
#include "support/test.hpp"

// Strategies size their turns by the difference of two readings.
TEST(WorkMeter, DoesNotFallWhenARankSendsItsStatistics) {
    const bt::host::Plugin& plugin = support::plugin_named("knapsack");
    const bt::host::Arguments arguments(plugin.parameters());
    const std::string input = "2 5\n3 4\n2 3\n";
    bt::host::Instances instances(plugin, arguments, bt::host::read_from(input));
    const auto instance = instances.next();
    const bt::host::Model model(*instance, {bt::Goal::best, std::nullopt});
    bt::system::Cores cores(1);
    bt::system::MemoryBudget memory(bt::Bytes{1} << 30,
                                    bt::system::MemoryBudget::Covers::reservations);
    const bt::search::Resources resources{cores, memory, {}, {}};
    bt::search::Listener listener;
    bt::search::Job job(model, resources, listener, bt::Clock::now(), bt::search::Role::helper);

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
