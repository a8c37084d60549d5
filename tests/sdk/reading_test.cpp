#include <gtest/gtest.h>

#include <bt/reader.hpp>
#include <string>
#include <vector>

#include "host/boundary.hpp"
#include "host/input/source.hpp"

namespace {

using namespace std::string_literals;
using Lines = std::vector<std::string>;

// The bytes arrive `step` at a time, as from a pipe.
Lines lines_of(const std::string& bytes, std::size_t step, const std::string& encoding = "") {
    const bt::host::Source source(
        [read = bt::host::read_from(bytes), step](std::span<char> buffer) {
            return read(buffer.first(std::min(step, buffer.size())));
        },
        encoding);
    bt::Reader reader(&source.abi());
    Lines lines;
    while (reader.next_line()) {
        reader.put_back();
        lines.emplace_back(reader.next_line().value_or("lost"));
        EXPECT_EQ(reader.line_number(), lines.size());
    }
    return lines;
}

TEST(Reader, EveryWayOfSavingAFileReadsTheSame) {
    const Lines clean{"a\xc3\xa9", "", "\xf0\x9f\x8e\xb2"};
    for (const std::string& bytes : {
             "a\xc3\xa9\n\n\xf0\x9f\x8e\xb2\n"s,
             "a\xc3\xa9\r\n\r\n\xf0\x9f\x8e\xb2\r\n"s,
             "a\xc3\xa9\r\r\xf0\x9f\x8e\xb2"s,
             "\xef\xbb\xbf\x61\xc3\xa9\n\n\xf0\x9f\x8e\xb2"s,
             "\xff\xfe\x61\0\xe9\0\r\0\n\0\n\0\x3c\xd8\xb2\xdf"s,
             "\xfe\xff\0\x61\0\xe9\0\n\0\n\xd8\x3c\xdf\xb2"s,
         }) {
        for (const std::size_t step : {1U, 2U, 3U, 100U}) EXPECT_EQ(lines_of(bytes, step), clean);
    }
    EXPECT_EQ(lines_of("", 1), Lines{});
    EXPECT_EQ(lines_of("7", 1), Lines{"7"});
}

TEST(Reader, ANamedEncodingIsDecodedUnlessAByteOrderMarkSaysOtherwise) {
    for (const std::size_t step : {1U, 3U, 100U}) {
        EXPECT_EQ(lines_of("caf\xe9 \x80\n", step, "windows-1252"), Lines{"café €"});
        EXPECT_EQ(lines_of("\x61\0\xe9\0\x3c\xd8\xb2\xdf"s, step, "UTF-16LE"),
                  Lines{"aé\U0001f3b2"});
        EXPECT_EQ(lines_of("\x93\xfa\x96\x7b", step, "Shift_JIS"), Lines{"日本"});
        EXPECT_EQ(lines_of("\xef\xbb\xbf\xc3\xa9", step, "windows-1252"), Lines{"é"});
    }
}

TEST(Reader, TextThatIsNotUtf8GetsOneWarningThatNamesTheKey) {
    std::vector<std::uint64_t> warned;
    const bt::host::WarningHandler handler = [&](bt::host::Severity, std::uint64_t line,
                                                 std::string_view message) {
        EXPECT_NE(message.find("key encoding"), std::string_view::npos);
        warned.push_back(line);
    };
    const bt::host::WarningScope scope(&handler);
    lines_of("plain\ncafé \U0001f3b2\n", 100);
    lines_of("plain\ncaf\xe9\ncaf\xe9\n", 100);
    lines_of("a\0b\0"s, 100);
    EXPECT_EQ(lines_of("\xff\xfe\n\0\n\0\x3c\xd8\x61\0"s, 100), (Lines{"", "", "\ufffda"}));
    EXPECT_EQ(warned, (std::vector<std::uint64_t>{2, 1, 3}));
}

TEST(Text, BytesThatAreNoCharacterAreReplaced) {
    EXPECT_EQ(bt::host::valid_utf8("é\U0010ffff"), "é\U0010ffff");
    EXPECT_EQ(bt::host::valid_utf8("a\xff\x62\xc3"), "a\ufffdb\ufffd");
    for (const char* bad : {"\xed\xa0\x80", "\xc0\xaf", "\xf4\x90\x80\x80"})
        EXPECT_TRUE(bt::host::valid_utf8(bad).starts_with("\ufffd"));
}

TEST(Reader, AnEndlessLineIsRefused) {
    EXPECT_THROW(lines_of(std::string(17 << 20, 'x'), 1 << 20), bt::InputError);
}

TEST(Fields, AreDividedByBlanksCommasAndSemicolons) {
    EXPECT_EQ(bt::fields(" 1\t\"2\",x;;4\xc2\xa0y,\"\""),
              (std::vector<std::string_view>{"1", "2", "x", "4", "y"}));
}

TEST(Fields, OnlyOneMarkBeforeThreeDigitsCouldMarkThousands) {
    for (const char* text : {"1.200", "12,500", "999.000"})
        EXPECT_TRUE(bt::could_mark_thousands(text)) << text;
    for (const char* text : {"", "1200", "0.125", "1.25", "1.2500", "1234.567", "1.2e3", "-1.200"})
        EXPECT_FALSE(bt::could_mark_thousands(text)) << text;
}

TEST(Decimal, ReadsAndWritesExactly) {
    const auto again = [](std::string_view text) {
        const auto number = bt::parse_decimal(text);
        return number ? number->text() : "refused";
    };
    for (const auto& [text, plain] : std::vector<std::pair<std::string, std::string>>{
             {"010", "10"},
             {"1e6", "1000000"},
             {"1_000", "1000"},
             {"+1.50", "1.5"},
             {"-.05", "-0.05"},
             {"25E-1", "2.5"},
             {"-0.0", "0"},
             {"1.000000000000000000000000", "1"},
             {"9223372036854775807", "9223372036854775807"},
             {"-9223372036854775808", "-9223372036854775808"}}) {
        EXPECT_EQ(again(text), plain);
    }
    for (const char* text : {"", "-", ".", "e5", "1e", "1e999", "1,5", "0x10", "1.2.3", "12 ",
                             "9223372036854775808", "1e-19"}) {
        EXPECT_EQ(again(text), "refused") << text;
    }
}

}  // namespace
