#include "layouts.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "csv.hpp"
#include "unscaled_instance.hpp"

namespace knapsack {
namespace {

using Fields = std::vector<std::string_view>;

bool is_number(std::string_view field) {
    return std::ranges::all_of(bt::fields(field),
                               [](auto part) { return bt::parse_decimal(part).has_value(); });
}

// If commas would make too many fields, and blanks alone make just so many, the commas are decimal.
Fields fields_of(std::string_view line, std::size_t wanted) {
    Fields fields = bt::fields(line);
    if (fields.size() <= wanted || wanted == 1) return fields;
    Fields joined = bt::fields(line, ";");
    const auto is_whole = [](std::string_view field) {
        return !field.starts_with(',') && !field.ends_with(',');
    };
    return joined.size() == wanted && std::ranges::all_of(joined, is_whole) ? joined : fields;
}

std::string as_shown(std::string_view line) {
    std::string text = bt::trimmed(line);
    std::ranges::replace(text, '\t', ' ');
    return text;
}

class LayoutReader {
public:
    LayoutReader(bt::Reader& reader, const Options& options)
        : reader_(reader), options_(options), unscaled_(reader, options) {}

    std::optional<Instance> read() {
        bt::Titles titles(reader_,
                          "this is in no known layout: expected 'N CAPACITY', 'N', 'n N', or a CSV "
                          "header naming profit or value, and weight; for a header in other words, "
                          "set params.columns and params.capacity");
        while (const auto first = reader_.next_line()) {
            const std::string line = with_wrapped_cells(reader_, *first);
            if (const std::optional<CsvHeader> header = csv_header(reader_, line, options_))
                return read_below(*header);
            const bool names_columns = look_for_order(line);
            const std::string_view content = bt::before(line, "#");
            const Fields fields = fields_of(content, 2);
            if (fields.empty()) continue;
            const bool is_pisinger =
                fields.size() == 2 && bt::lower_case(fields[0]) == "n" && is_number(fields[1]);
            if (!is_pisinger && !std::ranges::all_of(fields, is_number)) {
                titles.skip();
                column_titles_ += names_columns ? 1 : 0;
                skipped_.emplace_back(reader_.line_number(), content);
                continue;
            }
            if (fields.size() > 2 || (!is_pisinger && reader_.instances_read() != 0))
                titles.refuse();
            titles.data_follows(is_pisinger ? 1 : column_titles_);
            if (is_pisinger) {
                read_pisinger(fields);
            } else if (options_.layout == Layout::items) {
                read_bare_items();
            } else if (fields.size() == 2) {
                read_plain({written(fields[0]), written(fields[1])}, "the plain layout");
            } else {
                read_below_lone_number(written(fields[0]));
            }
            unscaled_.settle_marks();
            Instance instance = unscaled_.scaled();
            instance.is_reinterpreted |= is_weight_first_ && options_.columns.empty();
            return instance;
        }
        titles.input_ends();
        return std::nullopt;
    }

private:
    struct Written {
        std::string text;
        std::uint64_t line;
    };
    // The number of items and the capacity, in the file's order.
    using Header = std::array<Written, 2>;

    Written written(std::string_view field) const {
        return {std::string(field), reader_.line_number()};
    }

    Instance read_below(const CsvHeader& header) {
        if (!options_.capacity)
            reader_.fail("a CSV file has no capacity; give one with --set params.capacity=N");
        for (const auto& [line, text] : skipped_) {
            if (std::ranges::any_of(bt::fields(text, ",;|"), is_number)) {
                bt::Reader::warn_at(line, "skipped as a title, with the numbers in it");
            } else {
                bt::Reader::note("line " + std::to_string(line) + " is skipped as a title");
            }
        }
        return read_csv(reader_, header, options_);
    }

    // True if the line names the columns and nothing else.
    bool look_for_order(std::string_view line) {
        const std::optional<NamedOrder> order = order_named(line);
        if (order && (order->is_certain || !named_order_ || !named_order_->is_certain)) {
            named_order_ = order;
            order_line_ = reader_.line_number();
        }
        return order && order->is_certain;
    }

    // Comments may name the columns right above the first item.
    void read_comments() {
        while (const auto line = reader_.next_line()) {
            if (!bt::fields(bt::before(*line, "#")).empty()) return reader_.put_back();
            look_for_order(*line);
        }
    }

    // Returns the columns' names, in order.
    std::string choose_order(const char* separator) {
        if (!options_.columns.empty() && options_.columns.size() != 2)
            bt::Reader::fail_at(0,
                                "in a file with no CSV header, params.columns must be "
                                "profit,weight or weight,profit");
        if (!options_.columns.empty()) {
            is_weight_first_ = options_.columns.front() == Column::weight;
        } else if (named_order_ && named_order_->is_certain) {
            is_weight_first_ = named_order_->first == Column::weight;
        }
        const Column first = is_weight_first_ ? Column::weight : Column::profit;
        if (named_order_ && named_order_->first != first && options_.columns.empty())
            bt::Reader::fail_at(
                order_line_,
                "this line names the weight first, and the usual order has the "
                "profit first; set params.columns to weight,profit or profit,weight");
        if (named_order_ && named_order_->first != first && named_order_->is_certain)
            bt::Reader::warn_at(order_line_,
                                "params.columns replaces the order that this line names");
        return std::string(name_of(first)) + separator + (is_weight_first_ ? "profit" : "weight");
    }

    void note_layout(const char* layout, const std::string& form) const {
        if (reader_.instances_read() != 0) return;
        std::string reason = "; params.columns sets another order";
        if (!options_.columns.empty()) {
            reason = ", as params.columns says";
        } else if (named_order_ && named_order_->is_certain) {
            reason = ", as line " + std::to_string(order_line_) + " says";
        }
        bt::Reader::note(std::string("read in ") + layout + ", with each item as '" + form + "'" +
                         reason);
    }

    Fields next_fields(std::size_t count, const std::string& expected) {
        const auto line = reader_.next_content();
        if (!line) {
            refuse_other_layout(std::ssize(unscaled_.entries()));
            reader_.fail("the file ends here; expected " + expected +
                         " (items read: " + std::to_string(unscaled_.size()) + ')');
        }
        Fields fields = fields_of(*line, count);
        if (fields.size() != count)
            reader_.fail("expected " + expected + ", but this line is " +
                         bt::quote(as_shown(*line)));
        return fields;
    }

    // With more than two columns, each line starts with an index that rises by one.
    void read_items(std::int64_t count, std::size_t columns, const std::string& form) {
        const bool numbered = columns > 2;
        const std::size_t first = numbered ? 1 : 0;
        std::int64_t first_index = 0;
        const std::string expected = std::to_string(count) + " items, each as '" + form + "'";
        for (std::int64_t item = 0; item < count; ++item) {
            Fields fields = next_fields(columns, expected);
            if (numbered && item == 0)
                first_index = reader_.integer(fields[0], "the first item's index", 0, 1);
            if (numbered && bt::parse_integer(fields[0]) != first_index + item) {
                reader_.fail("the index is " + bt::quote(fields[0]) + "; expected " +
                             std::to_string(first_index + item) + ", in lines of '" + form + "'");
            }
            if (is_weight_first_) std::swap(fields[first], fields[first + 1]);
            unscaled_.add(fields[first], fields[first + 1]);
        }
    }

    static std::int64_t number_of_items(const Written& count) {
        const std::int64_t number = bt::parse_integer(count.text).value_or(-1);
        if (number < 0 || number > most_items)
            bt::Reader::fail_at(count.line, "the number of items is " + bt::quote(count.text) +
                                                "; expected a whole number from 0 to " +
                                                std::to_string(most_items));
        return number;
    }

    // Uses up the input.
    std::int64_t items_left() {
        std::int64_t count = 0;
        while (const auto line = reader_.next_content())
            count += fields_of(*line, 2).size() == 2 ? 1 : 0;
        return count;
    }

    // For a file that has so many items, and whose header says otherwise. One that was cut short
    // could look the same, so this only suggests.
    void refuse_other_layout(std::int64_t items) const {
        if (!header_ || options_.layout != Layout::by_content) return;
        const auto& [first, second] = *header_;
        const std::string count =
            "there are " + std::to_string(items) + " items below, not " + bt::quote(first.text);
        std::string advice;
        if (bt::parse_integer(second.text) == items)
            advice =
                ", so the number of items and the capacity may be swapped; if the capacity is " +
                first.text + ", set params.layout=capacity-first";
        if (options_.capacity && first.line == second.line)
            advice += "; if this line is an item too, set params.layout=items";
        if (!advice.empty()) bt::Reader::fail_at(first.line, count + advice);
    }

    void require_end() {
        if (!reader_.next_content()) return;
        const std::uint64_t line = reader_.line_number();
        reader_.put_back();
        refuse_other_layout(std::ssize(unscaled_.entries()) + items_left());
        bt::Reader::fail_at(line, "the first line says " + std::to_string(unscaled_.size()) +
                                      " items, but the file goes on");
    }

    void read_bare_items() {
        if (!options_.capacity)
            reader_.fail(
                "the layout 'items' has no capacity; give one with --set params.capacity=N");
        reader_.put_back();
        const std::string form = choose_order(" ");
        while (reader_.next_content()) {
            reader_.put_back();
            read_items(1, 2, form);
        }
        note_layout("the layout of items alone", form);
    }

    // Kplib has the capacity on the next line, and Jooken has it last.
    void read_below_lone_number(const Written& first) {
        read_comments();
        const auto next = reader_.next_content();
        // A lone 12,5 is a capacity here, since no layout has 'profit,weight' below a lone number.
        const Fields fields = bt::fields(next.value_or(""), ";");
        if (fields.size() == 1 && std::ranges::count(fields[0], ',') < 2 && first.text != "0")
            return read_plain({first, written(fields[0])}, "the kplib layout");
        if (next) reader_.put_back();
        read_jooken(first);
    }

    void read_plain(const Header& header, const char* layout) {
        header_ = header;
        const bool is_swapped = options_.layout == Layout::capacity_first;
        const Written& capacity = header[is_swapped ? 0 : 1];
        if (bt::parse_integer(header[0].text).value_or(INT64_MAX) > most_items && !is_swapped)
            refuse_other_layout(items_left());
        const std::int64_t count = number_of_items(header[is_swapped ? 1 : 0]);
        unscaled_.set_capacity(capacity.text, capacity.line);
        read_comments();
        const std::string form = choose_order(" ");
        read_items(count, 2, form);
        if (const auto line = reader_.next_content()) {
            const Fields flags = bt::fields(*line);
            if (flags.size() != unscaled_.size() ||
                !std::ranges::all_of(flags, [](auto flag) { return flag == "0" || flag == "1"; })) {
                reader_.put_back();
            } else if (count == 2) {
                reader_.warn("this line is read as a known solution, not as a third item");
            } else {
                bt::Reader::note("line " + std::to_string(reader_.line_number()) +
                                 " is taken for a known solution, and is ignored");
            }
        }
        require_end();
        note_layout(layout, form);
    }

    void read_jooken(const Written& header) {
        const std::int64_t count = number_of_items(header);
        const std::string form = "index " + choose_order(" ");
        read_items(count, 3, form);
        const Fields capacity = next_fields(1, "the capacity");
        unscaled_.set_capacity(capacity[0], reader_.line_number());
        require_end();
        note_layout("Jooken's layout", form);
    }

    void read_pisinger(const Fields& header) {
        const std::int64_t count = number_of_items(written(header[1]));
        const Fields capacity = next_fields(2, "'c CAPACITY'");
        if (bt::lower_case(capacity[0]) != "c")
            reader_.fail("expected 'c CAPACITY', but this line starts with " +
                         bt::quote(capacity[0]));
        unscaled_.set_capacity(capacity[1], reader_.line_number());
        std::optional<std::string_view> line;
        while ((line = reader_.next_content()) && !is_number(bt::fields(*line)[0]) &&
               line->find("--") == std::string_view::npos) {
            const std::string label = bt::lower_case(bt::fields(*line)[0]);
            if (!look_for_order(*line) && label != "z" && label != "time")
                reader_.warn("the line labelled " + bt::quote(label) + " is ignored");
        }
        if (line) reader_.put_back();
        const std::string form = "index," + choose_order(",") + ",packed";
        read_items(count, 4, form);
        line = reader_.next_content();
        if (line && line->find("--") == std::string_view::npos)
            reader_.fail("expected '-----' after " + std::to_string(count) +
                         " items, but this line is " + bt::quote(as_shown(*line)));
        note_layout("Pisinger's layout (z, time and packed are ignored)", form);
    }

    bt::Reader& reader_;
    const Options& options_;
    UnscaledInstance unscaled_;
    std::vector<std::pair<std::uint64_t, std::string>> skipped_;  // titles, with their lines
    int column_titles_ = 0;
    std::optional<NamedOrder> named_order_;
    std::uint64_t order_line_ = 0;
    std::optional<Header> header_;
    bool is_weight_first_ = false;
};

}  // namespace

std::optional<Instance> read_layout(bt::Reader& reader, const Options& options) {
    return LayoutReader(reader, options).read();
}

}  // namespace knapsack
