#include "layouts.hpp"

#include <string>
#include <utility>

#include "coordinates.hpp"
#include "numbers.hpp"
#include "scaling.hpp"

namespace tsptw {
namespace {

class MatrixReader {
public:
    MatrixReader(bt::Reader& reader, const Options& options)
        : reader_(reader), numbers_(reader, options.decimal_mark) {}

    Instance read(std::size_t size) {
        for (std::size_t node = 0; node < size; ++node)
            read_row(size, "node " + std::to_string(node) + "'s row of travel times");
        for (std::size_t node = 0; node < size; ++node)
            read_row(2, "node " + std::to_string(node) + "'s window");
        numbers_.settle(times_);
        Instance instance = scaled(size, times_);
        bt::Reader::note(
            "read as a row of travel times from each node, then 'earliest latest' for each; the "
            "tour leaves node 0 when it opens");
        return instance;
    }

private:
    // A row may be wrapped over lines, but it ends where a line does. So a lost or extra number is
    // found near its place, and never shifts the rest.
    void read_row(std::size_t count, const std::string& what) {
        const std::size_t start = times_.size();
        const std::string expected = what + " needs " + std::to_string(count) + " numbers";
        std::uint64_t first_line = 0;
        while (times_.size() < start + count) {
            const auto line = reader_.next_content();
            if (!line) reader_.fail("the file ends here, but " + expected);
            if (first_line == 0) first_line = reader_.line_number();
            const std::size_t so_far = times_.size() - start;
            const auto fields = numbers_.split(*line, count - so_far);
            for (const std::string_view field : fields)
                times_.push_back(numbers_.read(field, "a time"));
            if (so_far + fields.size() <= count) continue;
            bt::Reader::fail_at(
                first_line,
                expected + (so_far == 0 ? ", but this line has " + std::to_string(fields.size())
                                        : ", but has " + std::to_string(so_far) + " before line " +
                                              std::to_string(reader_.line_number()) + ", and " +
                                              std::to_string(so_far + fields.size()) + " with it"));
        }
    }

    bt::Reader& reader_;
    NumberReader numbers_;
    std::vector<Number> times_;
};

}  // namespace

std::optional<Instance> read_layout(bt::Reader& reader, const Options& options) {
    const bool may_be_matrix = options.layout == "auto" || options.layout == "matrix";
    const bool may_be_coordinates = options.layout != "matrix";
    bt::Titles titles(reader, "expected the number of nodes, or a line of coordinates for each");
    Heading heading;
    int heading_lines = 0;
    while (const auto line = next_row(reader)) {
        // A title of a matrix may hold many numbers.
        const bool is_node =
            may_be_coordinates && !heading.columns.empty() && heading.is_node(*line);
        if (!starts_with_number(*line) && !is_node) {
            titles.skip();
            heading_lines += heading.read(*line) ? 1 : 0;
            continue;
        }
        const auto fields = bt::fields(*line);
        if (may_be_coordinates && heading.has_fleet && heading.columns.empty() &&
            fields.size() == 2)
            continue;
        if (may_be_coordinates &&
            (fields.size() >= 7 || (fields.size() > 1 && !heading.columns.empty()))) {
            titles.data_follows(heading_lines + (heading.has_dumas_title ? 0 : 1));
            reader.put_back();
            return read_coordinates(reader, std::move(heading), options);
        }
        if (fields.size() != 1 || !may_be_matrix)
            reader.fail(
                std::string("expected ") +
                (may_be_matrix ? "the number of nodes on a line of its own" : "") +
                (may_be_matrix && may_be_coordinates ? ", or " : "") +
                (may_be_coordinates ? "a node as 'number x y demand ready due service'" : "") +
                ", but this line has " + std::to_string(fields.size()) +
                (fields.size() == 1 ? " field" : " fields"));
        const std::int64_t size = reader.integer(fields[0], "the number of nodes", 1, most_nodes);
        titles.data_follows();
        if (options.rounding != "auto")
            bt::Reader::warn_at(0, "params.rounding is for coordinates, and this is a matrix");
        return MatrixReader(reader, options).read(static_cast<std::size_t>(size));
    }
    titles.input_ends();
    return std::nullopt;
}

}  // namespace tsptw
