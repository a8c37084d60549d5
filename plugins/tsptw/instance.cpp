#include "instance.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace tsptw {
namespace {

struct Number {
    bt::Decimal value;
    std::uint64_t line;
    bool has_point;
    bool could_be_thousands;
};

// A row may be wrapped over lines, but it ends where a line does. So a lost or extra number is
// found near its place, and never shifts the rest.
void read_row(bt::Reader& reader, std::size_t count, const std::string& what,
              std::vector<Number>& into) {
    const std::size_t end = into.size() + count;
    const std::string expected = what + " needs " + std::to_string(count) + " numbers";
    std::uint64_t first_line = 0;
    while (into.size() < end) {
        const auto line = reader.next_content();
        if (!line) reader.fail("the file ends here, but " + expected);
        if (first_line == 0) first_line = reader.line_number();
        for (const std::string_view field : bt::fields(*line)) {
            if (into.size() == end)
                bt::Reader::fail_at(first_line,
                                    expected + ", and this line has " +
                                        (first_line == reader.line_number() ? "more" : "fewer"));
            into.push_back({reader.decimal(field, "a time"), reader.line_number(),
                            field.find('.') != std::string_view::npos,
                            bt::could_mark_thousands(field)});
            if (into.back().value.digits < 0)
                reader.fail("a time is " + bt::quote(field) + "; it cannot be negative");
        }
    }
}

std::optional<std::size_t> read_size(bt::Reader& reader) {
    bt::Titles titles(reader, "expected the number of nodes");
    while (const auto line = reader.next_content()) {
        const auto fields = bt::fields(*line);
        if (!bt::parse_decimal(fields.front())) {
            titles.skip();
            continue;
        }
        if (fields.size() != 1) reader.fail("expected the number of nodes on a line of its own");
        const std::int64_t size =
            reader.integer(fields.front(), "the number of nodes", 1, most_nodes);
        titles.data_follows();
        return static_cast<std::size_t>(size);
    }
    titles.input_ends();
    return std::nullopt;
}

// One number such as 0.5 shows what the points of all the others mean.
void warn_of_thousands(const std::vector<Number>& numbers) {
    const auto doubtful = std::ranges::find_if(numbers, &Number::could_be_thousands);
    const auto is_decimal = [](const Number& n) { return n.has_point && !n.could_be_thousands; };
    if (doubtful == numbers.end() || std::ranges::any_of(numbers, is_decimal)) return;
    const bt::Decimal written{*doubtful->value.with_places(3), 3};
    bt::Reader::warn_at(doubtful->line, bt::quote(written.text()) +
                                            " is read as a decimal, not as " +
                                            std::to_string(written.digits) +
                                            "; if points mark thousands here, remove them");
}

}  // namespace

std::optional<Instance> read_matrix_and_windows(bt::Reader& reader) {
    const std::optional<std::size_t> size = read_size(reader);
    if (!size) return std::nullopt;
    std::vector<Number> numbers;
    for (std::size_t node = 0; node < *size; ++node)
        read_row(reader, *size, "node " + std::to_string(node) + "'s row of travel times", numbers);
    for (std::size_t node = 0; node < *size; ++node)
        read_row(reader, 2, "node " + std::to_string(node) + "'s window", numbers);

    warn_of_thousands(numbers);

    Instance instance;
    for (const Number& number : numbers)
        instance.places = std::max(instance.places, number.value.places);
    auto next = numbers.begin();
    const auto take = [&] {
        const Time time = next->value.with_places(instance.places).value_or(INT64_MAX);
        if (time >> 50 != 0)
            bt::Reader::fail_at(next->line,
                                "with " + std::to_string(instance.places) +
                                    " decimal places this time passes 2^50; round the numbers");
        ++next;
        return time;
    };
    bool has_diagonal = false;
    instance.travel.assign(*size, std::vector<Time>(*size));
    for (std::size_t node = 0; node < *size; ++node) {
        std::ranges::generate(instance.travel[node], take);
        has_diagonal |= std::exchange(instance.travel[node][node], 0) != 0;
    }
    for (std::size_t node = 0; node < *size; ++node) {
        instance.earliest.push_back(take());
        instance.latest.push_back(take());
        if (instance.earliest.back() > instance.latest.back()) {
            bt::Reader::fail_at((next - 1)->line, "node " + std::to_string(node) +
                                                      "'s window closes before it opens");
        }
    }
    if (reader.instances_read() == 0)
        bt::Reader::note(
            "read as a row of travel times from each node, then 'earliest latest' for each; the "
            "tour leaves node 0 when it opens");
    if (has_diagonal) bt::Reader::note("the travel times from a node to itself are ignored");
    return instance;
}

}  // namespace tsptw
