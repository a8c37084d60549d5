#include <gtest/gtest.h>

#include <bt/reader.hpp>
#include <string>
#include <vector>

namespace {

using namespace std::string_literals;
using Lines = std::vector<std::string>;

// The bytes arrive `step` at a time, as from a pipe.
Lines lines_of(const std::string& bytes, std::size_t step) {
    struct Feed {
        std::string_view rest;
        std::size_t step;
    } feed{bytes, step};
    const bt_source source{sizeof source, &feed,
                           [](void* context, void* buffer, std::size_t capacity) {
                               auto& [rest, most] = *static_cast<Feed*>(context);
                               const std::size_t size =
                                   rest.copy(static_cast<char*>(buffer), std::min(most, capacity));
                               rest.remove_prefix(size);
                               return static_cast<std::ptrdiff_t>(size);
                           }};
    bt::Reader reader(&source);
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
             "\x61\0\xe9\0\n\0\n\0\x3c\xd8\xb2\xdf"s,
             "\xfe\xff\0\x61\0\xe9\0\n\0\n\xd8\x3c\xdf\xb2"s,
         }) {
        for (const std::size_t step : {1U, 2U, 3U, 100U}) EXPECT_EQ(lines_of(bytes, step), clean);
    }
    EXPECT_EQ(lines_of("", 1), Lines{});
    EXPECT_EQ(lines_of("7", 1), Lines{"7"});
}

TEST(Reader, AnEndlessLineIsRefused) {
    EXPECT_THROW(lines_of(std::string(17 << 20, 'x'), 1 << 20), bt::InputError);
}

TEST(Fields, AreDividedByBlanksCommasAndSemicolons) {
    EXPECT_EQ(bt::fields(" 1\t\"2\",x;;4\xc2\xa0y,\"\""),
              (std::vector<std::string_view>{"1", "2", "x", "4", "y"}));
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
