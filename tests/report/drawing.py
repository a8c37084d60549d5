"""Reads a picture as a person does: from where things lie on the screen, and the words by them."""

from typing import NamedTuple

from browser import Browser


class Mark(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    colour: str

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Mark") -> bool:
        return self.left <= other.x <= self.right and self.top <= other.y <= self.bottom


def marks(browser: Browser, selector: str) -> list[Mark]:
    """A shape's text is its tooltip."""
    return [Mark(*fields) for fields in browser.driver.execute_script("""
        return [...document.querySelectorAll(arguments[0])].map((mark) => {
          const {left, top, right, bottom} = mark.getBoundingClientRect();
          return [mark.dataset.tooltip ?? mark.textContent, left, top, right, bottom,
            getComputedStyle(mark).fill];
        })""", selector)]


class Scale:
    """From places on the screen to values, by the first and the last tick of an axis."""

    def __init__(self, ticks: list[tuple[float, str]]) -> None:
        (self._place, first), (last_place, last) = min(ticks), max(ticks)
        self._value = float(first.replace(",", ""))
        self._slope = (float(last.replace(",", "")) - self._value) / (last_place - self._place)

    def __call__(self, place: float) -> int:
        return round(self._value + (place - self._place) * self._slope)


class Bar(NamedTuple):
    row: str
    start: int
    end: int
    key: str  # what the key says of its colour
    mark: Mark


def bars(browser: Browser, picture: str = "#answer svg", axis_name: str = "time") -> list[Bar]:
    texts, boxes = marks(browser, picture + " text"), marks(browser, picture + " rect")
    name, = (text for text in texts if text.text == axis_name)
    above = [text for text in texts if text.y < name.y]
    numbers_y = max(text.y for text in above)
    time_at = Scale([(text.x, text.text) for text in above if abs(text.y - numbers_y) < 1])
    key = {box.colour: text.text for box in boxes if box.top > name.y
           for text in texts if abs(text.y - box.y) < 3 and 0 < text.left - box.right < 8}
    tasks = [box for box in boxes if box.text]
    rows = [box for box in boxes if not box.text and box.y < name.y]

    def row_name(task: Mark) -> str:
        row = next(row for row in reversed(rows) if row.holds(task))
        beside = [text for text in texts if text.right <= row.left and abs(text.y - row.y) < 3]
        over = [text for text in texts if text.y < row.top]
        return (beside or [max(over, key=lambda text: text.y)])[0].text

    return [Bar(row_name(task), time_at(task.left), time_at(task.right), key.get(task.colour, ""),
                task) for task in tasks]
