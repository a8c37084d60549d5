"""The pictures that a model made of constraints gets with no drawing code."""

import itertools
from typing import Any

import btsolve
from drawing import Mark, bars, marks
from report_case import ROOT, ReportCase

MINUTES = [[0, 10, 20, 15], [10, 0, 12, 25], [20, 12, 0, 18], [15, 25, 18, 0]]


def workshop() -> btsolve.Model:
    """Its best plan is the only one: cut 0 to 30, weld on the saw 40 to 60, and paint 60 to 75."""
    m = btsolve.Model()
    cut = m.interval(size=30, within=(0, 480), name="cut")
    weld = m.interval(size=(20, 35), within=(0, 480), name="weld")
    paint = m.interval(size=15, within=(0, 480), name="<paint> & dry")
    lunch = m.interval(size=25, within=(20, 45), name="lunch")
    m.interval(size=5, within=(80, 85), name="sweep")
    ways = [m.interval(size=size, within=(0, 480), optional=True) for size in (20, 35)]
    m.add(btsolve.alternative(weld, ways))
    m.add([cut.end <= weld.start, weld.end <= paint.start])
    m.add(btsolve.disjunctive([cut, ways[0]], setups=[[0, 10], [5, 0]]), "saw")
    m.add(btsolve.cumulative([cut, paint, lunch], [2, 3, 1], 3), "crew")
    m.minimize(paint.end)
    return m


def deliveries(with_times: bool) -> btsolve.Model:
    """Only van 0 can carry places 1 and 2, and it is cheapest to leave place 3 to van 1."""
    m = btsolve.Model()
    vans = m.routes(places=4, vehicles=2, name="vans")
    vans.load([0, 6, 6, 4], capacity=[12, 5])
    if with_times:
        vans.time(MINUTES, windows=[(0, 100), (40, 40), (0, 20), (0, 15)])
    m.minimize(vans.total(MINUTES))
    return m


class Charts(ReportCase):
    def report_on(self, model: btsolve.Model) -> None:
        model.save(self.folder / "model.fzn")
        self.report("--problem", "flatzinc", "--input", "model.fzn")

    def open_svg(self, shown: Any) -> None:
        """As a notebook does."""
        (self.folder / "notebook.html").write_text(
            f'<meta charset="utf-8"><div id="answer">{shown._repr_svg_()}</div>')
        self.browser.open(self.folder / "notebook.html")

    def plan(self, axis_name: str = "time") -> list[tuple[str, int, int, str]]:
        return sorted((bar.row, bar.start, bar.end, bar.mark.text)
                      for bar in bars(self.browser, axis_name=axis_name))

    def assert_whole_and_legible(self, width: int) -> None:
        self.assertEqual(self.browser.value("document.documentElement.scrollWidth"), width)
        frame, = marks(self.browser, "#answer .scroll")
        for mark in marks(self.browser, "#answer svg > *"):
            self.assertTrue(frame.left - 1 <= mark.left and mark.right <= frame.right + 1, mark)
        texts = marks(self.browser, "#answer svg text")
        self.assertGreaterEqual(min(text.bottom - text.top for text in texts), 10)
        for one, other in itertools.combinations(texts, 2):
            self.assertFalse(abs(one.y - other.y) < 8 and one.left < other.right - 1
                             and other.left < one.right - 1, (one, other))

    def tooltip_at(self, mark: Mark) -> str:
        shape = self.find(f"#answer [data-tooltip='{mark.text}']")
        self.browser.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", shape)
        shape.click()
        return str(self.find("#tooltip").text)

    def test_each_operation_can_be_read_from_the_axis_the_key_and_a_tooltip(self) -> None:
        result, = self.results("--config", "jobshop.yaml")
        jobs = (ROOT / "configs/jobshop-workshop.txt").read_text().splitlines()[2:]
        expected = []
        for job, (line, starts) in enumerate(zip(jobs, result["solution"]["data"]["starts"]), 1):
            numbers = list(map(int, line.split()))
            expected += [(f"M{machine}", start, start + minutes, f"job {job}")
                         for machine, minutes, start in zip(numbers[::2], numbers[1::2], starts)]
        self.assertEqual(len(expected), 30)
        for width in 1280, 360:
            with self.subTest(width):
                self.browser.open(self.page, width, 800)
                drawn = bars(self.browser)
                self.assertCountEqual([bar[:4] for bar in drawn], expected)
                self.assert_whole_and_legible(width)
                self.assertGreater(max(bar.mark.right for bar in drawn), 0.8 * width)
                last = max(drawn, key=lambda bar: bar.end)
                self.assertEqual(
                    self.tooltip_at(last.mark),
                    f"{last.key}, operation 5: {last.start} to {last.end} on {last.row}")

    def test_intervals_are_drawn_by_machine_and_resource_in_a_report_and_a_notebook(self) -> None:
        expected = sorted([
            ("saw", 0, 30, "cut: 0 to 30 on saw"),
            ("saw", 40, 60, "weld: 40 to 60 on saw"),
            ("crew", 0, 30, "cut: 0 to 30, using 2 of crew"),
            ("crew", 20, 45, "lunch: 20 to 45, using 1 of crew"),
            ("crew", 60, 75, "<paint> & dry: 60 to 75, using 3 of crew"),
            ("load, of 3", 0, 20, "crew: 2 of 3 in use from 0 to 20"),
            ("load, of 3", 20, 30, "crew: 3 of 3 in use from 20 to 30"),
            ("load, of 3", 30, 45, "crew: 1 of 3 in use from 30 to 45"),
            ("load, of 3", 60, 75, "crew: 3 of 3 in use from 60 to 75"),
            ("sweep", 80, 85, "sweep: 80 to 85")])
        self.report_on(workshop())
        self.assertEqual(self.plan(), expected)
        colours = [bar.mark.colour for bar in bars(self.browser)]
        self.browser.open(self.page, 360, 800)
        self.assertEqual(self.plan(), expected)
        self.assert_whole_and_legible(360)
        self.open_svg(btsolve.solve(workshop()))
        self.assertEqual(self.plan(), expected)
        self.assertEqual([bar.mark.colour for bar in bars(self.browser)], colours)

    def test_each_vehicle_has_a_timeline_in_a_report_and_a_notebook(self) -> None:
        expected = [
            ("vehicle 0", 0, 20, "vehicle 0: the depot at 0, reaches place 2 at 20"),
            ("vehicle 0", 20, 32, "vehicle 0: place 2 at 20, reaches place 1 at 32"),
            ("vehicle 0", 40, 50, "vehicle 0: place 1 at 40, reaches the depot at 50"),
            ("vehicle 1", 0, 15, "vehicle 1: the depot at 0, reaches place 3 at 15"),
            ("vehicle 1", 15, 30, "vehicle 1: place 3 at 15, reaches the depot at 30")]
        self.report_on(deliveries(True))
        self.assertEqual(self.plan(), expected)
        self.browser.open(self.page, 360, 800)
        self.assert_whole_and_legible(360)
        self.open_svg(btsolve.solve(deliveries(True)).solution)
        self.assertEqual(self.plan(), expected)

    def test_routes_with_no_times_are_drawn_by_their_total(self) -> None:
        self.report_on(deliveries(False))
        ends = {row: end for row, _, end, _ in self.plan("total so far")}
        self.assertEqual(ends, {"vehicle 0": 10 + 12 + 20, "vehicle 1": 15 + 15})

    def test_a_cp_sat_model_gets_its_chart(self) -> None:
        # Of the six orders, rolls at 5, cake at 15 and bread at 40 costs least: 85.
        self.report("--config", "cp-model.yaml")
        self.assertCountEqual([bar[:4] for bar in bars(self.browser)], [
            ("one oven", 5, 15, "rolls"), ("one oven", 15, 40, "cake"),
            ("one oven", 40, 70, "bread")])

    def test_the_routes_of_a_cp_sat_model_are_drawn_stop_by_stop(self) -> None:
        arcs = [(0, 3), (3, 1), (1, 0), (0, 2), (2, 0)]
        (self.folder / "model").write_text(
            "variables { domain: [1, 1] } constraints { routes { "
            + " ".join(f"tails: {tail} heads: {head} literals: 0" for tail, head in arcs) + " } }")
        self.report("--problem", "cp-model", "--input", "model")
        self.assertEqual([(row, end, text[:7]) for row, _, end, text in self.plan("stops made")], [
            ("vehicle 0", 1, "place 3"), ("vehicle 0", 2, "place 1"), ("vehicle 1", 1, "place 2")])

    def test_a_minizinc_model_gets_its_chart_with_a_colour_for_each_job(self) -> None:
        (self.folder / "shop.mzn").write_text("""include "disjunctive.mzn";
            array[1..2, 1..2] of int: d = [| 2, 5 | 6, 3 |];
            array[1..2, 1..2] of var 0..30: s;
            constraint forall(j in 1..2)(s[j, 1] + d[j, 1] <= s[j, 2]);
            constraint :: "a very long name for a lathe" disjunctive(s[.., 1], d[.., 1]);
            constraint disjunctive(s[.., 2], d[.., 2]);
            solve minimize sum(s);""")
        self.minizinc("shop.mzn")
        self.browser.open(self.page, 360, 800)
        self.assertCountEqual([bar[:4] for bar in bars(self.browser)], [
            ("a very long name for a lathe", 0, 2, "s[1]"), ("machine 1", 2, 7, "s[1]"),
            ("a very long name for a lathe", 2, 8, "s[2]"), ("machine 1", 8, 11, "s[2]")])
        self.assert_whole_and_legible(360)

    def test_rectangles_lie_where_the_solution_has_them(self) -> None:
        m = btsolve.Model()
        x, y = ([m.interval(size=last - first, within=(first, last), name=f"{axis}{number}")
                 for number, (first, last) in enumerate(spans)]
                for axis, spans in (("x", [(0, 6), (2, 9)]), ("y", [(0, 1), (1, 4)])))
        m.add(btsolve.no_overlap(x, y), "quay")
        self.open_svg(btsolve.solve(m))
        low, high = bars(self.browser, axis_name="x")
        self.assertEqual([low[:4], high[:4]], [("quay", 0, 6, "x0"), ("quay", 2, 9, "x1")])
        self.assertAlmostEqual(high.mark.bottom, low.mark.top, delta=1)
        self.assertAlmostEqual(high.mark.bottom - high.mark.top,
                               3 * (low.mark.bottom - low.mark.top), delta=2)

    def test_times_far_from_zero_keep_their_digits(self) -> None:
        m, noon = btsolve.Model(), 1_800_000_000
        for name, start in ("early", noon + 7), ("late", noon + 64):
            m.interval(size=20, within=(start, start + 20), name=name)
        self.report_on(m)
        self.browser.open(self.page, 360, 800)
        self.assertEqual([bar[:3] for bar in bars(self.browser)],
                         [("early", noon + 7, noon + 27), ("late", noon + 64, noon + 84)])
        self.assert_whole_and_legible(360)

    def test_a_chart_says_how_many_rows_and_bars_it_left_out(self) -> None:
        for count, on_machine, noun in (250, False, "rows"), (3100, True, "bars"):
            m = btsolve.Model()
            tasks = [m.interval(size=1, within=(start, start + 1)) for start in range(count)]
            if on_machine:
                m.add(btsolve.disjunctive(tasks))
            self.open_svg(btsolve.solve(m))
            drawn = self.browser.value("document.querySelectorAll('rect > title').length")
            self.assertIn(f"Not drawn: {count - drawn} more {noun}", self.text("svg"))

    def test_a_table_has_its_indices_and_says_what_it_left_out(self) -> None:
        (self.folder / "grid.mzn").write_text("""array[11..80, 5..49] of var 0..9: x;
            constraint forall(i in 11..80, j in 5..49)(x[i, j] = (i * j + i) mod 10);""")
        self.minizinc("grid.mzn")
        texts = marks(self.browser, "#answer svg text")
        row, = (text for text in texts if text.text == "x[23]")
        column, = (text for text in texts if text.text == "17")
        self.assertEqual([text.text for text in texts
                          if abs(text.x - column.x) < 2 and abs(text.y - row.y) < 2], ["4"])
        rows = sum(text.text.startswith("x[") for text in texts)
        columns = sum(abs(text.y - column.y) < 2 for text in texts)
        self.assertCountEqual([text.text for text in texts if text.text.startswith("Not")], [
            f"Not drawn: {70 - rows} more rows", f"Not drawn: {45 - columns} more columns"])
