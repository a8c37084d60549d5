#include "layouts.hpp"

#include <algorithm>
#include <string>

#include "csv.hpp"
#include "unscaled_instance.hpp"

namespace knapsack {
namespace {

using Fields = std::vector<std::string_view>;

bool is_number(std::string_view field) { return bt::parse_decimal(field).has_value(); }

Fields next_fields(bt::Reader& reader, std::size_t count, const std::string& expected) {
    const auto line = reader.next_content();
    if (!line) reader.fail("the file ends here; expected " + expected);
    Fields fields = bt::fields(*line);
    if (fields.size() != count)
        reader.fail("expected " + expected + ", but this line has " +
                    std::to_string(fields.size()) + " fields");
    return fields;
}

// With `numbered`, each line starts with an index that rises by one.
void read_items(bt::Reader& reader, UnscaledInstance& unscaled, std::int64_t count,
                std::size_t columns, bool numbered, const std::string& form) {
    std::int64_t first_index = 0;
    const std::string expected = std::to_string(count) + " items, each as '" + form + "'";
    for (std::int64_t item = 0; item < count; ++item) {
        const Fields fields = next_fields(reader, columns, expected);
        if (numbered && item == 0)
            first_index = reader.integer(fields[0], "the first item's index", 0, 1);
        if (numbered && bt::parse_integer(fields[0]) != first_index + item) {
            reader.fail("the index is " + bt::quote(fields[0]) + "; expected " +
                        std::to_string(first_index + item) + ", in lines of '" + form + "'");
        }
        unscaled.add(fields[numbered ? 1 : 0], fields[numbered ? 2 : 1]);
    }
}

void require_end(bt::Reader& reader, const UnscaledInstance& unscaled) {
    if (reader.next_content())
        reader.fail("the first line says " + std::to_string(unscaled.size()) +
                    " items, but the file goes on");
}

void read_plain(bt::Reader& reader, UnscaledInstance& unscaled, const Fields& header) {
    const std::int64_t count = reader.integer(header[0], "the number of items", 0, most_items);
    unscaled.set_capacity(header[1]);
    read_items(reader, unscaled, count, 2, false, "profit weight");
    if (const auto line = reader.next_content()) {  // a known solution may follow
        const Fields flags = bt::fields(*line);
        if (flags.size() != unscaled.size() ||
            !std::ranges::all_of(flags, [](auto flag) { return flag == "0" || flag == "1"; })) {
            reader.put_back();
        } else if (count == 2) {
            reader.warn("this line is read as a known solution, not as a third item");
        }
    }
    require_end(reader, unscaled);
}

void read_jooken(bt::Reader& reader, UnscaledInstance& unscaled, const Fields& header) {
    read_items(reader, unscaled, reader.integer(header[0], "the number of items", 0, most_items), 3,
               true, "index profit weight");
    unscaled.set_capacity(next_fields(reader, 1, "the capacity")[0]);
    require_end(reader, unscaled);
}

void read_pisinger(bt::Reader& reader, UnscaledInstance& unscaled, const Fields& header) {
    const std::int64_t count = reader.integer(header[1], "the number of items", 0, most_items);
    const Fields capacity = next_fields(reader, 2, "'c CAPACITY'");
    if (bt::lower_case(capacity[0]) != "c") reader.fail("expected 'c CAPACITY'");
    unscaled.set_capacity(capacity[1]);
    std::optional<std::string_view> line;
    while ((line = reader.next_content()) && !is_number(bt::fields(*line)[0]) &&
           line->find("--") == std::string_view::npos) {
    }  // the known optimum and its time
    if (line) reader.put_back();
    read_items(reader, unscaled, count, 4, true, "index,profit,weight,packed");
    line = reader.next_content();
    if (line && line->find("--") == std::string_view::npos)
        reader.fail("expected '-----' after " + std::to_string(count) + " items");
}

}  // namespace

std::optional<Instance> read_layout(bt::Reader& reader, std::optional<bt::Decimal> capacity) {
    bt::Titles titles(reader,
                      "this is in no known layout: expected 'N CAPACITY', 'N', 'n N', or a CSV "
                      "header naming profit or value, and weight");
    UnscaledInstance unscaled(reader);
    while (const auto line = reader.next_line()) {
        if (const std::optional<CsvHeader> header = csv_header(reader, *line)) {
            if (!capacity)
                reader.fail("a CSV file has no capacity; give one with --set params.capacity=N");
            return read_csv(reader, *header, *capacity);
        }
        const Fields fields = bt::fields(bt::before(*line, "#"));
        if (fields.empty()) continue;
        const bool is_pisinger =
            fields.size() == 2 && bt::lower_case(fields[0]) == "n" && is_number(fields[1]);
        if (!is_pisinger && !std::ranges::all_of(fields, is_number)) {
            titles.skip();
            continue;
        }
        if (fields.size() > 2 || (!is_pisinger && reader.instances_read() != 0)) titles.refuse();
        titles.data_follows(is_pisinger ? 1 : 0);
        (is_pisinger          ? read_pisinger
         : fields.size() == 2 ? read_plain
                              : read_jooken)(reader, unscaled, fields);
        return unscaled.finish(capacity);
    }
    titles.input_ends();
    return std::nullopt;
}

}  // namespace knapsack
