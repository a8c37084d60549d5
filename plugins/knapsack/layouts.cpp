#include "layouts.hpp"

#include <algorithm>
#include <string>

#include "csv.hpp"
#include "unscaled_instance.hpp"

namespace knapsack {
namespace {

using Fields = std::vector<std::string_view>;

bool is_number(std::string_view field) { return bt::parse_decimal(field).has_value(); }

class LayoutReader {
public:
    LayoutReader(bt::Reader& reader, const Options& options)
        : reader_(reader), options_(options), unscaled_(reader, options) {}

    std::optional<Instance> read() {
        bt::Titles titles(reader_,
                          "this is in no known layout: expected 'N CAPACITY', 'N', 'n N', or a CSV "
                          "header naming profit or value, and weight");
        while (const auto line = reader_.next_line()) {
            if (const std::optional<CsvHeader> header = csv_header(reader_, *line, options_))
                return read_below(*header);
            const bool names_columns = look_for_order(*line);
            const std::string_view content = bt::before(*line, "#");
            const Fields fields = bt::fields(content);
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
            } else if (fields.size() == 2) {
                read_plain(fields);
            } else {
                read_jooken(fields);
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
        if (named_order_ && named_order_->first != first &&
            (named_order_->is_certain || options_.columns.empty())) {
            bt::Reader::warn_at(order_line_,
                                std::string("this line names the ") + name_of(named_order_->first) +
                                    " first, but the items are read with the " + name_of(first) +
                                    " first; params.columns sets the order");
        }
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
        if (!line) reader_.fail("the file ends here; expected " + expected);
        Fields fields = bt::fields(*line);
        if (fields.size() != count)
            reader_.fail("expected " + expected + ", but this line has " +
                         std::to_string(fields.size()) + " fields");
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

    std::int64_t number_of_items(std::string_view field) const {
        return reader_.integer(field, "the number of items", 0, most_items);
    }

    void require_end() {
        if (reader_.next_content())
            reader_.fail("the first line says " + std::to_string(unscaled_.size()) +
                         " items, but the file goes on");
    }

    void read_plain(const Fields& header) {
        const std::int64_t count = number_of_items(header[0]);
        unscaled_.set_capacity(header[1]);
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
        note_layout("the plain layout", form);
    }

    void read_jooken(const Fields& header) {
        const std::int64_t count = number_of_items(header[0]);
        read_comments();
        const std::string form = "index " + choose_order(" ");
        read_items(count, 3, form);
        unscaled_.set_capacity(next_fields(1, "the capacity")[0]);
        require_end();
        note_layout("Jooken's layout", form);
    }

    void read_pisinger(const Fields& header) {
        const std::int64_t count = number_of_items(header[1]);
        const Fields capacity = next_fields(2, "'c CAPACITY'");
        if (bt::lower_case(capacity[0]) != "c") reader_.fail("expected 'c CAPACITY'");
        unscaled_.set_capacity(capacity[1]);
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
            reader_.fail("expected '-----' after " + std::to_string(count) + " items");
        note_layout("Pisinger's layout (z, time and packed are ignored)", form);
    }

    bt::Reader& reader_;
    const Options& options_;
    UnscaledInstance unscaled_;
    std::vector<std::pair<std::uint64_t, std::string>> skipped_;  // titles, with their lines
    int column_titles_ = 0;
    std::optional<NamedOrder> named_order_;
    std::uint64_t order_line_ = 0;
    bool is_weight_first_ = false;
};

}  // namespace

std::optional<Instance> read_layout(bt::Reader& reader, const Options& options) {
    return LayoutReader(reader, options).read();
}

}  // namespace knapsack
