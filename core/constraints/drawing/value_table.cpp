// A row of cells for each variable or array, or for each row of a larger one, with their indices.
#include <algorithm>
#include <span>
#include <string>

#include "constraints/drawing/charts.hpp"
#include "constraints/drawing/lettering.hpp"
#include "constraints/model/wording.hpp"

namespace bt::cp::drawing {
namespace {

constexpr std::size_t most_table_rows = 60, most_table_columns = 40;
constexpr double cell_height = 1.8;

class ValueTable {
public:
    ValueTable(const Solution& so_far, Picture& picture) : so_far_(so_far), picture_(picture) {}

    void add(const Output& output) {
        if (output.variables.empty()) return;
        const bool is_array = !output.lengths.empty();
        const std::size_t length = is_array ? output.lengths.back() : 1;
        const std::size_t rows = output.variables.size() / length;
        const std::size_t shown = std::min(rows, most_table_rows - rows_);
        rows_ += shown;
        rows_left_out_ += rows - shown;
        if (shown == 0) return;

        const std::size_t columns = std::min(length, most_table_columns);
        const auto heading = [&](std::size_t column) {
            return is_array ? std::to_string(output.first_indices.back() + as_value(column)) : "";
        };
        double width = std::max({1.0, width_of(heading(0)), width_of(heading(columns - 1))});
        for (std::size_t row = 0; row < shown; ++row) {
            for (const Int x : std::span(output.variables).subspan(row * length, columns))
                width = std::max(width, width_of(text_of(x)));
        }
        width += 0.4;
        for (std::size_t column = 0; is_array && column < columns; ++column)
            picture_.text({width * (static_cast<double>(column) + 0.5), top_ + 1.1},
                          heading(column), 1, Tone::faint);
        if (is_array) top_ += cell_height;
        for (std::size_t row = 0; row < shown; ++row) add_row(output, row * length, columns, width);
        if (columns < length) add_note(not_drawn(length - columns, "column"));
    }

    void finish() {
        if (rows_left_out_ != 0) add_note(not_drawn(rows_left_out_, "row"));
    }

private:
    std::string text_of(Int x) const {
        return so_far_.is_fixed(x) ? std::to_string(so_far_[x]) : "";
    }

    void add_row(const Output& output, std::size_t first, std::size_t columns, double width) {
        constexpr double widest_name = 20;
        std::string name = name_of(output, first);
        if (!output.lengths.empty()) name.erase(name.rfind('['));
        const double middle = top_ + cell_height / 2;
        picture_.text({-0.5, middle}, fitted(name, widest_name), 1, Tone::ink, Align::end);
        for (std::size_t column = 0; column < columns; ++column) {
            const Int x = output.variables[first + column];
            const double left = width * static_cast<double>(column);
            const std::string text = text_of(x);
            picture_.box({left + 0.05, top_ + 0.05}, {width - 0.1, cell_height - 0.1},
                         text.empty() ? Tone::shade : series(static_cast<std::size_t>(so_far_[x])));
            if (!text.empty()) picture_.text({left + width / 2, middle}, text, 1);
        }
        top_ += cell_height;
    }

    void add_note(const std::string& text) {
        picture_.text({0, top_ + cell_height / 2}, text, 1, Tone::faint, Align::start);
        top_ += cell_height;
    }

    const Solution& so_far_;
    Picture& picture_;
    double top_ = 0;
    std::size_t rows_ = 0, rows_left_out_ = 0;
};

}  // namespace

void draw_values(const Description& description, const Solution& so_far, Picture& picture) {
    ValueTable table(so_far, picture);
    for (const Output& output : description.outputs) table.add(output);
    table.finish();
}

}  // namespace bt::cp::drawing
