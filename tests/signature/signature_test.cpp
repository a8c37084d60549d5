// The node counts of every strategy. They guard against drift, and say nothing of correctness.
#include "support/test.hpp"

namespace {

TEST(Signature, EveryStrategySearchesAsItDid) {
    const support::Ran ran = support::Shell().run(
        "set -o pipefail; $SOURCE/scripts/signature | diff $SOURCE/tests/signature/expected.txt -");
    EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
}

}  // namespace
