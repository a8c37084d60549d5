// It is laid out for a phone, in units of the height of its text. A wider page stretches the axis.
#include "constraints/drawing/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "constraints/drawing/lettering.hpp"
#include "constraints/model/literal.hpp"

namespace bt::cp::drawing {
namespace {

constexpr double chart_width = 27;
constexpr double widest_name_beside = 9;
constexpr double lane_height = 1.8, row_gap = 0.4, line_height = 1.5;
constexpr double most_lanes_in_row = 10;  // more are made thinner

// With these, a chart fits in a report's room for pictures.
constexpr double most_lanes = 200;
constexpr std::size_t most_bars = 3000;

// 1, 2, 5, 10, 20 and so on.
Wide next_round_step(Wide step) {
    Wide digit = step;
    while (digit >= 10) digit /= 10;
    return digit == 2 ? step / 2 * 5 : step * 2;
}

}  // namespace

class Timeline::Axis {
public:
    Axis(Range times, double its_width) : width(its_width) {
        const auto [least, most] = times;
        first_ = least >= 0 && least <= most - least ? 0 : least;
        last_ = std::max<Wide>(most, first_ + 1);
        const double label_width =
            std::max({2.0, width_of(std::to_string(least)), width_of(std::to_string(most))});
        while (length_of(step_) < label_width + 1.2 && step_ < last_ - first_)
            step_ = next_round_step(step_);
        fine_step_ = step_;
        for (Wide finer = 1; finer < step_; finer = next_round_step(finer)) {
            if (step_ % finer == 0) fine_step_ = finer;
        }
        first_ = floor_quotient(first_, fine_step_) * fine_step_;
        last_ = ceiling_quotient(last_, fine_step_) * fine_step_;
    }

    double place_of(Wide time) const { return length_of(time - first_); }

    void draw_grid(double top, double height, Picture& picture) const {
        for (Wide time = ceiling_quotient(first_, step_) * step_; time <= last_; time += step_)
            picture.line({place_of(time), top}, {place_of(time), top + height}, 0.1, Tone::paper);
    }

    // The numbers are below the line if `side` is 1, and above it if it is -1.
    void draw(double y, double side, Picture& picture) const {
        picture.line({0, y}, {width, y}, 0.08, Tone::faint);
        for (Wide time = first_; time <= last_; time += fine_step_) {
            const double x = place_of(time);
            const std::string number = std::to_string(static_cast<Value>(time));
            picture.line({x, y}, {x, y + 0.35 * side}, 0.08, Tone::faint);
            if (time % step_ == 0) {
                picture.text({x, y + 1.1 * side}, number, 1, Tone::faint);
            } else if (time != first_ && time != last_) {  // those might stick out
                picture.label({x, y + 1.1 * side}, number, 1, 0.6 * length_of(fine_step_),
                              Tone::faint);
            }
        }
    }

    const double width;

private:
    double length_of(Wide duration) const {
        return width * static_cast<double>(duration) / static_cast<double>(last_ - first_);
    }

    Wide first_, last_;
    Wide step_ = 1;   // between the numbers that always show
    Wide fine_step_;  // between those that show if there is room
};

bool Timeline::begin_row(std::string name, double lanes) {
    if (lanes_ >= most_lanes || bars_ == most_bars) {
        ++rows_left_out_;
        return false;
    }
    lanes_ += std::min(lanes, most_lanes_in_row);
    rows_.push_back({std::move(name), lanes});
    return true;
}

void Timeline::add(Bar bar) {
    reach(bar.start);
    reach(bar.end);
    if (bars_ == most_bars) {
        ++bars_left_out_;
        return;
    }
    ++bars_;
    rows_.back().bars.push_back(std::move(bar));
}

void Timeline::reach(Value time) {
    time = clamped(time);
    times_ = {std::min(times_.first, time), std::max(times_.second, time)};
}

double Timeline::draw_row(const Row& row, bool is_name_above, const Axis& axis, double top,
                          Picture& picture) {
    constexpr double thinnest_bar = 0.04;
    constexpr double most_stretch = 6;  // on any screen
    const double height = lane_height * std::min(row.lanes, most_lanes_in_row);
    const double lane = height / row.lanes;
    if (is_name_above) {
        picture.text({0, top + 0.7}, fitted(row.name, axis.width), 1, Tone::ink, Align::start);
        top += line_height;
    } else {
        picture.text({-0.5, top + height / 2}, row.name, 1, Tone::ink, Align::end);
    }
    picture.box({0, top}, {axis.width, height}, Tone::shade);
    axis.draw_grid(top, height, picture);
    for (const Bar& bar : row.bars) {
        const Point corner{axis.place_of(bar.start), top + lane * bar.top};
        const Point size{std::max(axis.place_of(bar.end) - corner.x, thinnest_bar),
                         lane * bar.height};
        picture.box(corner, size, bar.tone, bar.tooltip);
        if (!bar.label.empty() && size.y >= 1.1 && width_of(bar.label) <= most_stretch * size.x)
            picture.label({corner.x + size.x / 2, corner.y + size.y / 2}, bar.label, 1, size.x);
    }
    return top + height + row_gap;
}

double Timeline::draw_key(double width, double top, Picture& picture) const {
    constexpr std::size_t colours = 12;  // in a series
    const std::size_t shown = std::min(key_.size(), colours);
    constexpr double swatch = 1, gap = 0.35;
    picture.stretch(0, 0);
    double left = 0;
    for (std::size_t index = 0; index < shown; ++index) {
        const std::string name = fitted(key_[index].first, width - swatch - gap);
        const double length = swatch + gap + width_of(name);
        if (left + length > width && left != 0) {
            left = 0;
            top += line_height;
        }
        picture.box({left, top + (line_height - swatch) / 2}, {swatch, swatch}, key_[index].second);
        picture.text({left + swatch + gap, top + line_height / 2}, name, 1, Tone::ink,
                     Align::start);
        left += length + 2 * gap;
    }
    if (shown != 0) top += line_height + row_gap;

    const auto note = [&](const std::string& text) {
        picture.text({0, top + line_height / 2}, text, 1, Tone::faint, Align::start);
        top += line_height;
    };
    if (key_.size() > shown)
        note("and " + std::to_string(key_.size() - shown) + " more, in these colours");
    if (bars_left_out_ != 0) note(not_drawn(bars_left_out_, "bar"));
    if (rows_left_out_ != 0) note(not_drawn(rows_left_out_, "row"));
    return top;
}

double Timeline::draw(double top, Picture& picture) const {
    if (rows_.empty()) return top;
    const bool has_long_name = std::ranges::any_of(
        rows_, [](const Row& row) { return width_of(row.name) > widest_name_beside; });
    double names = 0;
    for (const Row& row : rows_) names = std::max(names, has_long_name ? 0 : width_of(row.name));
    const Axis axis(times_.first <= times_.second ? times_ : Range{},
                    chart_width - std::ceil(names));
    picture.stretch(0, axis.width);

    constexpr double lanes_on_a_screen = 20;
    if (lanes_ > lanes_on_a_screen) {
        axis.draw(top += 1.7, -1, picture);
        top += row_gap;
    }
    for (const Row& row : rows_) top = draw_row(row, has_long_name, axis, top, picture);
    axis.draw(top, 1, picture);
    picture.text({axis.width / 2, top + 2.4}, axis_name_, 1, Tone::faint);
    return draw_key(axis.width, top + 3.5, picture) + line_height;
}

}  // namespace bt::cp::drawing
