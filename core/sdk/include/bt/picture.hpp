// What a plugin draws a state with. Coordinates are in any unit, with y downwards, and later shapes
// lie on top. The report picks the colours, so that they suit both light and dark.
#pragma once

#include <bt/abi.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace bt {

enum class Tone : std::uint32_t {  // NOLINT(performance-enum-size): `series` goes past these
    ink = BT_TONE_INK,
    faint = BT_TONE_FAINT,
    paper = BT_TONE_PAPER,
    shade = BT_TONE_SHADE,
    accent = BT_TONE_ACCENT,
};

// Fills that tell things apart, and on which ink can be read. They repeat after twelve.
constexpr Tone series(std::size_t index) { return static_cast<Tone>(BT_TONE_SERIES + index % 12); }

enum class Align : std::int8_t { end = -1, centre = 0, start = 1 };

struct Point {
    template <class X, class Y>
    constexpr Point(X across, Y down)
        : x(static_cast<double>(across)), y(static_cast<double>(down)) {}
    double x, y;
};

class Picture {
public:
    explicit Picture(const bt_picture& out) : out_(out) {}

    void box(Point corner, Point size, Tone tone, std::string_view tooltip = {}) {
        add(BT_SHAPE_BOX, tone, corner, size, 0, tooltip);
    }
    void disc(Point centre, double radius, Tone tone) {
        add(BT_SHAPE_DISC, tone, centre, {0, 0}, radius);
    }
    void line(Point from, Point to, double thickness, Tone tone) {
        add(BT_SHAPE_LINE, tone, from, {to.x - from.x, to.y - from.y}, thickness);
    }
    // It needs no escaping.
    void text(Point at, std::string_view words, double height, Tone tone = Tone::ink,
              Align align = Align::centre) {
        add(BT_SHAPE_TEXT, tone, at, {static_cast<int>(align), 0}, height, words);
    }
    // Centred text that is shown only if it fits in this width.
    void label(Point centre, std::string_view words, double height, double width,
               Tone tone = Tone::ink) {
        add(BT_SHAPE_TEXT, tone, centre, {0, width}, height, words);
    }
    // Lets the page widen this part of the picture to fill its room, while text keeps its size. So
    // a chart that is laid out for a phone also suits a wide screen. It holds for the shapes that
    // follow, until the next call; a width of 0 ends it.
    void stretch(double left, double width) {
        add(BT_SHAPE_STRETCH, Tone::ink, {left, 0}, {width, 0}, 0);
    }

private:
    void add(std::uint32_t kind, Tone tone, Point at, Point by, double extent,
             std::string_view words = {}) {
        const bt_bytes bytes{std::data(words), words.size()};
        const bt_shape shape{sizeof shape, kind,   static_cast<std::uint32_t>(tone),
                             at.x,         at.y,   by.x,
                             by.y,         extent, bytes};
        out_.add(out_.context, &shape);
    }

    const bt_picture& out_;
};

}  // namespace bt
