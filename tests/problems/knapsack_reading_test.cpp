// Files that can be read in more than one way. Each optimum was worked out from its few subsets.
#include "support/test.hpp"

namespace {

using support::holds;
using support::Ran;
using support::refused;

class KnapsackReading : public testing::Test, public support::Shell {
protected:
    Ran with(const std::string& text, const std::string& params,
             const std::string& level = "warn") const {
        write("items", text);
        return run("bt-run --problem knapsack --input items --format json --log-level " + level +
                   (params.empty() ? "" : " --set 'params={" + params + "}'"));
    }
};

TEST_F(KnapsackReading, ASumThatIsLabelledTotalIsLeftOut) {
    const std::string header = "name,value,weight\n";
    for (const char* rows : {"a,10,2\nb,7,3\nGrand Total,17,5\n", "Total,17,5\na,10,2\nb,7,3\n",
                             "a,9,1\nb,1,1\nSubtotal,10,2\nc,5,1\nd,2,2\nSubtotal,7,3\nSum,17,5\n",
                             "a,12,1.3\nb,3,1.1\nc,2,1.1\nTotal,17,3.4\n"}) {
        const Ran ran = with(header + rows, "capacity: 99");
        EXPECT_EQ(ran.json("/objective") + ran.err, "17") << rows;
    }
    EXPECT_EQ(with("name,value,weight,qty\na,10,2,2\nb,7,3,1\nTotal,27,7,3\n", "capacity: 99")
                  .json("/objective"),
              "27");
}

TEST_F(KnapsackReading, ARowThatCouldBeAnItemOrTotalsIsRefusedUntilTheUserSays) {
    struct Case {
        const char *text, *as_totals, *as_item;
    };
    for (const auto& [text, as_totals, as_item] :
         {Case{"name,value,weight\napple,10,2\npear,20,3\nfig,5,1\nmelon,35,6\n", "35", "70"},
          {"name,value,weight\na,10,2\nb,30,4\nc,20,3\nAverage,20,3\n", "60", "80"},
          {"value,weight\n10,2\n7,3\n1,1\n18,6\n", "18", "36"},
          {"value,weight\n30,3\n40,4\n31,3.1\n100,10\n", "101", "201"},
          {"name,value,weight\na,10,2\nb,7,3\nc,1,1\nTotal,99,9\n", "18", "117"}}) {
        const Ran ran = with(text, "capacity: 99");
        EXPECT_TRUE(refused(ran, "items:5: this row could be an item, or the totals"));
        EXPECT_TRUE(holds(ran.err, "params.skip_totals"));
        EXPECT_EQ(with(text, "capacity: 99, skip_totals: true").json("/objective"), as_totals);
        EXPECT_EQ(with(text, "capacity: 99, skip_totals: false").json("/objective"), as_item);
    }
    EXPECT_TRUE(refused(
        with("name,value,weight\na,10,2\nb,7,3\nTotal,17,5\nLimit,8.5,2.5\n", "capacity: 5"),
        "items:5: this row is below the totals"));
}

TEST_F(KnapsackReading, AChanceSumOfTwoRowsOrAWordInANameIsAnItem) {
    for (const auto& [text, objective] :
         {std::pair{"value,weight\n1,1\n2,2\n3,3\n", "6"},
          {"name,value,weight\na,10,2\nTotal Recall,7,1\nc,1,1\n", "18"},
          {"name,value,weight\na,10,2\nb,7,3\nc,17,5\nd,1,9\n", "35"}}) {
        const Ran ran = with(text, "capacity: 99");
        EXPECT_EQ(ran.json("/objective") + ran.err, objective);
    }
}

TEST_F(KnapsackReading, OtherNumbersSettleWhatAMarkMeans) {
    const Ran thousands =
        with("Name;Value;Weight\nLaptop;1.200;2,5\nPhone;800;0,5\nCamera;950;2,5\n", "capacity: 3");
    EXPECT_EQ(thousands.json("/objective"), "2000");
    EXPECT_EQ(with("Name;Value;Weight\nA;10;1,125\nB;8;0,5\n", "capacity: 2").json("/objective"),
              "18");
    const Ran decimals = with("value,weight\n1.125,2.5\n", "capacity: 3");
    EXPECT_EQ(decimals.json("/objective") + decimals.err, "1.125");
}

TEST_F(KnapsackReading, AMarkThatNothingSettlesIsNeverGuessedInSilence) {
    const std::string sheet = "value;weight\n1.200;2\n";
    EXPECT_TRUE(refused(with(sheet, "capacity: 3"), "items:2: '1.200' is ambiguous"));
    EXPECT_EQ(with(sheet, "capacity: 3, decimal_mark: comma").json("/objective"), "1200");
    EXPECT_EQ(with(sheet, "capacity: 3, decimal_mark: point").json("/objective"), "1.2");
    EXPECT_TRUE(
        refused(with("value,weight\n1.200,2\n", "capacity: 3"), "items:2: '1.200' is ambiguous"));
    EXPECT_TRUE(refused(with("1 1.000\n5 20\n", ""), "items:1: '1.000' is ambiguous"));
}

TEST_F(KnapsackReading, AStrayQuoteNeverSwallowsRowsInSilence) {
    EXPECT_TRUE(
        refused(with("name,value,weight\n\"12 inch pan,10,2\nb,7,3\n\"c\",5,1\n", "capacity: 10"),
                "items:2: a quote opens here"));
    EXPECT_TRUE(refused(with("name,value,weight\n\"pan,10,2\nlid 12\",5,1\n", "capacity: 10"),
                        "items:2: a quote makes one item of this line and those up to 3"));
}

TEST_F(KnapsackReading, AQuantityIsHowManyCopiesThereAre) {
    const Ran ran =
        with("name,weight,value,quantity\ni0,4,14,1\ni1,3,9,3\ni2,7,20,1\ni3,2,5,2\ni4,5,11,1\n",
             "capacity: 13");
    EXPECT_EQ(ran.json("/solution/data"),
              R"({"items":[1,2,2,2],"names":["i0","i1","i1","i1"],"profit":41,"weight":13})");
    const std::string header = "value,weight,Qty\n";
    EXPECT_EQ(with(header + "9,1,0\n3,2,1e15\n", "capacity: 7").json("/solution/data/items"),
              "[2,2,2]");
    EXPECT_TRUE(refused(with(header + "3,2,\n", "capacity: 7"), "items:2: the quantity is empty"));
    EXPECT_TRUE(refused(with(header + "3,2,0.5\n", "capacity: 7"), "items:2: the quantity is 0.5"));
    EXPECT_TRUE(refused(with(header + "3,2,yes\n", "capacity: 7", "info"), "with 'ignore' in"));
    EXPECT_TRUE(holds(with(header, "capacity: 7").err, "items:1: no items follow the header"));
    EXPECT_TRUE(refused(with(header + "3,0,1e15\n", "capacity: 7"), "items:2: with the copies"));
    EXPECT_TRUE(refused(with(header + "4e18,1,3\n", "capacity: 7"), "the totals pass 2^62"));
    EXPECT_EQ(with(header + "3,2,5\n", "capacity: 7, columns: \"value,weight,ignore\"")
                  .json("/objective"),
              "3");
}

TEST_F(KnapsackReading, AnUnknownColumnOfNumbersIsRefusedUnlessItHoldsIds) {
    const std::string sheet = "id,shop,value,weight,volume\n7,x,3,2,8\n#2,y,1,1,9\n";
    const std::string columns = "ignore,ignore,profit,weight,ignore";
    const Ran ran = with(sheet, "capacity: 7");
    EXPECT_TRUE(refused(ran, "items:1: column 'volume' holds numbers"));
    EXPECT_TRUE(holds(ran.err, "params.columns=" + columns));
    EXPECT_EQ(with(sheet, "capacity: 7, columns: \"" + columns + '"').json("/objective"), "4");
    EXPECT_TRUE(
        refused(with("value,weight,Number\n10,2,3\n30,4,1\n", "capacity: 7"), "column 'Number'"));
    EXPECT_TRUE(
        refused(with("Units,value,weight\n1,10,2\n2,30,4\n", "capacity: 7"), "column 'Units'"));
    EXPECT_TRUE(
        refused(with("value ($/kg),weight\n12,5\n", "capacity: 7"), "for each unit of weight"));
    for (const char* ids :
         {"Item ID,value,weight\n17,3,2\n4,1,1\n", ",value,weight\n0,3,2\n1,1,1\n"})
        EXPECT_EQ(with(ids, "capacity: 7").json("/objective"), "4");
    EXPECT_TRUE(refused(with("name,value,weight\n#tent,3,2\n", "capacity: 7"),
                        "items:2: this row starts with '#'"));
}

TEST_F(KnapsackReading, EachIgnoredColumnAndLineIsNamed) {
    const std::string log =
        with("capacity,10\nid,shop,value,weight\n1,x,3,2\n", "capacity: 7", "info").err;
    EXPECT_TRUE(holds(log, "column 'id' is ignored, 'shop' is ignored, 'value' is the profit"));
    EXPECT_TRUE(holds(log, "warning: items:1: skipped as a title"));
    EXPECT_TRUE(holds(with("n 1\nc 5\nz 1\nlimit 3\n1,1,1,0\n", "").err,
                      "items:4: the line labelled 'limit' is ignored"));
}

TEST_F(KnapsackReading, ATitleOrAParameterGivesTheOrderOfTheColumns) {
    const std::string items = "4 14\n3 9\n7 20\n2 5\n5 11\n";
    for (const Ran& ran :
         {with("weight value\n5 12\n" + items, ""), with("5 12\n# w p\n" + items, ""),
          with("5 12\n" + items, "columns: \"weight,profit\""),
          with("id Weight (kg) Profit\n5\n1 4 14\n2 3 9\n3 7 20\n4 2 5\n5 5 11\n12\n", "")}) {
        EXPECT_EQ(ran.json("/objective") + ran.err, "34");
    }
    EXPECT_TRUE(holds(with("5 12\n" + items, "", "info").err, "each item as 'profit weight'"));
    EXPECT_TRUE(refused(with("# each line has a weight and a value\n5 12\n" + items, ""),
                        "items:1: this line names the weight first"));
    EXPECT_TRUE(refused(with("5 12\n" + items, "columns: weight"), "params.columns is 'weight'"));
}

TEST_F(KnapsackReading, AFooterMayAddUpOneColumnOnly) {
    const std::string items = "item,price,weight\ntent,10,7\nstove,7,6\nlamp,4,5\n";
    for (const char* footer : {"", "Total,,18\n", "Total,21,\n"}) {
        const Ran ran = with(items + footer, "capacity: 12");
        EXPECT_EQ(ran.json("/objective") + ran.err, "14") << footer;
    }
    for (const char* row : {"Total,,12\n", "Total Recall,,\n", "rope,,2\n"})
        EXPECT_TRUE(refused(with(items + row, "capacity: 12"), "items:5: the profit is missing"));
    EXPECT_TRUE(refused(with("value,price,weight\n9,4,1\n", "capacity: 12"),
                        "items:1: column 'price' holds numbers"));
}

}  // namespace
