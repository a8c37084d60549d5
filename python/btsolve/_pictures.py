"""Pictures of solutions, and their SVG. cli/report/page/picture.js draws the same for a report."""

import html
import math
import re
import struct
from collections.abc import Iterator
from typing import Literal, Union

Point = tuple[float, float]
Tone = Union[Literal["ink", "faint", "paper", "shade", "accent"], int]
Shape = tuple[list[float], str]

# A shape's kind, tone, x, y, dx, dy and extent, as in bt_shape; then the size of its text.
_HEADER = struct.Struct("8d")
_BOX, _DISC, _LINE, _TEXT, _STRETCH = range(5)
# The light colours of a report. The picture has a white ground, so they suit a dark page too.
_TONES = {"ink": "#1b2330", "faint": "#667182", "paper": "#fff", "shade": "#e8ecf2",
          "accent": "#2457d6"}
_COLOURS = list(_TONES.values())
_HUES = (218, 28, 150, 330, 265, 52, 188, 2, 95, 295, 168, 240)
_ALIGNMENTS = {"end": -1, "centre": 0, "start": 1}
_LETTER_WIDTH = 0.62  # of the height, in a sans-serif font
_MOST_PIXELS = (720, 420)
_CHART_TEXT_PIXELS = 12.5
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Picture:
    """What a model's `draw` is given. Any unit will do, y goes down, and later shapes lie on top.

    A tone is "ink", "faint", "paper", "shade" or "accent", or a number for a colour of a series.
    """

    def __init__(self) -> None:
        self._packed = bytearray()

    def box(self, corner: Point, size: Point, tone: Tone, tooltip: str = "") -> None:
        """A filled rectangle."""
        self._add(_BOX, tone, corner, size, 0, str(tooltip))

    def disc(self, centre: Point, radius: float, tone: Tone) -> None:
        """A filled circle."""
        self._add(_DISC, tone, centre, (0, 0), radius)

    def line(self, start: Point, end: Point, thickness: float, tone: Tone) -> None:
        """A straight line."""
        self._add(_LINE, tone, start, (end[0] - start[0], end[1] - start[1]), thickness)

    def text(self, at: Point, words: str, height: float, tone: Tone = "ink",
             align: Literal["start", "centre", "end"] = "centre") -> None:
        """Words, which need no escaping."""
        if align not in _ALIGNMENTS:
            raise ValueError(f"align is {align!r}; expected start, centre or end")
        self._add(_TEXT, tone, at, (_ALIGNMENTS[align], 0), height, str(words))

    def _add(self, kind: int, tone: Tone, at: Point, by: Point, extent: float,
             words: str = "") -> None:
        if isinstance(tone, str) and tone not in _TONES:
            raise ValueError(f"the tone is {tone!r}; expected a number, or {', '.join(_TONES)}")
        number = (list(_TONES).index(tone) if isinstance(tone, str)
                  else len(_TONES) + tone % len(_HUES))
        text = words.encode(errors="replace")
        self._packed += _HEADER.pack(kind, number, *at, *by, extent, len(text)) + text


def _shapes(packed: bytes) -> Iterator[Shape]:
    at = 0
    while at < len(packed):
        *numbers, size = _HEADER.unpack_from(packed, at)
        text_at = at + _HEADER.size
        at = text_at + int(size)
        if all(map(math.isfinite, numbers)):
            yield numbers, packed[text_at:at].decode(errors="replace")


def _stretched(shapes: list[Shape], extra: float) -> Iterator[Shape]:
    """Those that show once each stretch has grown by `extra`. It applies to the shapes after it."""
    left, width = 0.0, math.inf

    def moved(x: float) -> float:
        return x + extra * min(max((x - left) / width, 0), 1)

    for (kind, tone, x, y, dx, dy, extent), text in shapes:
        if kind == _STRETCH:
            left, width = x, dx if dx > 0 else math.inf
        elif kind < _TEXT:
            yield [kind, tone, moved(x), y, moved(x + dx) - moved(x), dy, extent], text
        elif kind == _TEXT and (dy <= 0 or _LETTER_WIDTH * extent * len(text)
                                <= moved(x + dy / 2) - moved(x - dy / 2)):
            yield [kind, tone, moved(x), y, dx, 0, extent], text


def _escaped(text: str) -> str:
    return html.escape(_NOT_IN_XML.sub(" ", text))


def _drawn(numbers: list[float], text: str) -> tuple[str, Point, Point]:
    """A shape's element, and the top left and bottom right of what it covers."""
    kind, tone, x, y, dx, dy, extent = numbers
    extent = abs(extent)
    colour = (_COLOURS[int(tone)] if tone < len(_COLOURS)
              else f"hsl({_HUES[(int(tone) - len(_COLOURS)) % len(_HUES)]},58%,80%)")
    left, right = sorted((x, x + dx))
    top, bottom = sorted((y, y + dy))
    if kind == _BOX:
        ending = (' stroke="#fff" stroke-width="0.6" vector-effect="non-scaling-stroke">'
                  f"<title>{_escaped(text)}</title></rect>" if text else "/>")
        return (f'<rect x="{left}" y="{top}" width="{abs(dx)}" height="{abs(dy)}" fill="{colour}" '
                f'shape-rendering="crispEdges"{ending}', (left, top), (right, bottom))
    if kind == _DISC:
        return (f'<circle cx="{x}" cy="{y}" r="{extent}" fill="{colour}"/>',
                (x - extent, y - extent), (x + extent, y + extent))
    half = extent / 2
    if kind == _LINE:
        return (f'<line x1="{x}" y1="{y}" x2="{x + dx}" y2="{y + dy}" stroke="{colour}" '
                f'stroke-width="{extent}" stroke-linecap="round"/>',
                (left - half, top - half), (right + half, bottom + half))
    anchor, share_before = ("end", 1) if dx < 0 else ("start", 0) if dx > 0 else ("middle", 0.5)
    width = _LETTER_WIDTH * extent * len(text)
    left = x - share_before * width
    # It is scaled down to its size, since some programs round a font size that is below 1.
    return (f'<text transform="translate({x} {y}) scale({extent / 16})" font-size="16" '
            f'fill="{colour}" text-anchor="{anchor}" dominant-baseline="central" '
            f'pointer-events="none">{_escaped(text)}</text>',
            (left, y - half), (left + width, y + half))


def svg_of(packed: bytes) -> str:
    """It is empty if nothing was drawn."""
    shapes = list(_shapes(packed))
    drawn = [_drawn(*shape) for shape in _stretched(shapes, 0)]
    if not drawn:
        return ""
    left, top = (min(low[axis] for _, low, _ in drawn) for axis in (0, 1))
    right, bottom = (max(high[axis] for _, _, high in drawn) for axis in (0, 1))
    is_chart = any(kind == _STRETCH for (kind, *_), _ in shapes)
    margin = max(right - left, 0 if is_chart else bottom - top) / 50 or 1
    left, top = left - margin, top - margin
    width, height = right + margin - left, bottom + margin - top
    scale = min(_MOST_PIXELS[0] / width, _MOST_PIXELS[1] / height)
    heights = sorted(abs(extent) for (kind, *_, extent), _ in shapes if kind == _TEXT and extent)
    if is_chart and heights:
        scale = min(_MOST_PIXELS[0] / width, _CHART_TEXT_PIXELS / heights[len(heights) // 2])
        extra = _MOST_PIXELS[0] / scale - width
        drawn = [_drawn(*shape) for shape in _stretched(shapes, extra)]
        width += extra
    return (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" '
            f'width="{width * scale:.0f}" height="{height * scale:.0f}" font-family="sans-serif">'
            f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="#fff"/>'
            f'{"".join(shape for shape, _, _ in drawn)}</svg>')
