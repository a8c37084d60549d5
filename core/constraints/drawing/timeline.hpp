// Rows of bars over an axis, with a key: what a Gantt chart and a chart of routes have in common.
#pragma once

#include <bt/constraints/expressions.hpp>
#include <bt/picture.hpp>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace bt::cp::drawing {

struct Bar {
    Value start, end;
    Tone tone;
    std::string label;  // on the bar, where it fits
    std::string tooltip;
    double top = 0, height = 1;  // in lanes, from the top of its row
};

class Timeline {
public:
    explicit Timeline(std::string axis_name) : axis_name_(std::move(axis_name)) {}

    // False if the chart is full. The row then counts as left out, and takes no bars.
    bool begin_row(std::string name, double lanes = 1);
    void add(Bar bar);
    void add_to_key(std::string name, Tone tone) { key_.emplace_back(std::move(name), tone); }
    // The axis covers this time, though no bar may reach it.
    void reach(Value time);

    // Draws it from `top` down, and gives where the next chart may begin.
    double draw(double top, Picture& picture) const;

private:
    struct Row {
        std::string name;
        double lanes;
        std::vector<Bar> bars{};
    };
    class Axis;

    static double draw_row(const Row& row, bool is_name_above, const Axis& axis, double top,
                           Picture& picture);
    double draw_key(double width, double top, Picture& picture) const;

    std::string axis_name_;
    std::vector<Row> rows_;
    std::vector<std::pair<std::string, Tone>> key_;
    Range times_{unbounded, -unbounded};
    double lanes_ = 0;
    std::size_t bars_ = 0;
    std::size_t rows_left_out_ = 0, bars_left_out_ = 0;
};

}  // namespace bt::cp::drawing
