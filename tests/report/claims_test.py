"""What a page says of a run is what the run found."""

import itertools
import random
import re
import shutil
import subprocess
from typing import Any

from drawing import Scale, marks
from report_case import BUILD, ROOT, ReportCase

ITEMS = [(31, 4), (17, 2), (44, 6), (23, 3), (9, 1), (38, 5)]  # profits and weights
CAPACITY = 10
PROFITS = sorted((sum(profit for profit, _ in pack) for size in range(len(ITEMS) + 1)
                  for pack in itertools.combinations(ITEMS, size)
                  if sum(weight for _, weight in pack) <= CAPACITY), reverse=True)


class Claims(ReportCase):
    def compare_on_a_shop(self, nodes: int) -> list[Any]:
        draw = random.Random(1)
        (self.folder / "shop").write_text("15 15\n" + "".join(
            " ".join(f"{machine} {draw.randint(1, 99)}" for machine in draw.sample(range(15), 15))
            + "\n" for _ in range(15)))
        return self.results("compare", "--problem", "jobshop", "--input", "shop", "--threads", "1",
                            "--strategies", "dfs,improve,learning", "--node-limit", str(nodes))

    def knapsack(self, *arguments: str) -> None:
        (self.folder / "pack").write_text(f"{len(ITEMS)} {CAPACITY}\n" + "".join(
            f"{profit} {weight}\n" for profit, weight in ITEMS))
        self.report("--problem", "knapsack", "--input", "pack", *arguments)

    def test_each_line_of_a_comparison_ends_at_its_own_value(self) -> None:
        results = self.compare_on_a_shop(3000)
        grid = marks(self.browser, "#history .grid")
        numbers = marks(self.browser, "#history text[text-anchor=end]")
        value_at = Scale([(line.y, number.text) for line, number in zip(grid, numbers)])
        ends = self.browser.value("""[...document.querySelectorAll('#history path')].map((line) =>
            line.getPointAtLength(line.getTotalLength()).matrixTransform(line.getScreenCTM()).y)""")
        self.assertEqual([value_at(end) for end in ends],
                         [result[field] for result in results for field in ("bound", "objective")])

    def test_the_heading_has_the_best_solution_and_the_best_bound_of_any_strategy(self) -> None:
        came_from_two = False
        for nodes in 1000, 2000, 3000, 5000:
            results = self.compare_on_a_shop(nodes)
            best = min(results, key=lambda result: int(result["objective"]))
            value, bound = best["objective"], max(result["bound"] for result in results)
            came_from_two |= best["bound"] < bound
            heading = re.match(r"Feasible, objective (\d+), bound (\d+), gap ([\d.]+)%",
                               self.find("h1").text)
            assert heading is not None
            self.assertEqual((int(heading[1]), int(heading[2])), (value, bound))
            self.assertAlmostEqual(float(heading[3]), 100 * (value - bound) / value, delta=0.06)
        self.assertTrue(came_from_two)

    def test_a_minizinc_roster_has_its_name_and_its_own_output_and_repeats(self) -> None:
        examples = ROOT / "examples/minizinc"
        output = self.minizinc(examples / "roster.mzn", examples / "ward.dzn", "-f", "-r", "3")
        self.assertIn("roster.mzn, ward.dzn", self.find("header").text)
        self.assertEqual(self.find("#answer pre").text, output.partition("\n-----")[0])
        self.assertIn("Cleo", output)
        for private in "mznfile", str(ROOT), self.folder.name:
            self.assertNotIn(private, self.page.read_text())
        shutil.copytree(examples, self.folder, dirs_exist_ok=True)
        self.assertEqual(self.repeat_elsewhere(), output)

    def test_a_minizinc_command_keeps_its_words_and_its_output_file(self) -> None:
        name = "it's $HOME; <b>.mzn"
        (self.folder / name).write_text(
            'string: who; var 1..3: x; solve maximize x; output ["\\(x) for " ++ who ++ "\\n"];')
        self.minizinc(name, "-D", 'who = "<i> & `id`";', "-o", "out.json")
        self.assertIn(name, self.find("header").text)
        self.assertEqual(self.find("#answer pre").text, "3 for <i> & `id`")
        self.assertEqual((self.folder / "out.json").read_text(),
                         "3 for <i> & `id`\n----------\n==========\n")
        self.assertEqual(self.text("#repeat code").count(" -o out.json"), 1)
        self.minizinc(name, "-D", 'who = "<i> & `id`";')
        self.assertIn("3 for <i> & `id`\n", self.repeat_elsewhere())

    def test_a_listing_by_fzn_bt_repeats_as_a_listing(self) -> None:
        (self.folder / "three.fzn").write_text("var 1..3: x :: output_var;\nsolve satisfy;\n")
        subprocess.run([BUILD / "bin/fzn-bt", "-a", "--report", self.page, "three.fzn"],
                       cwd=self.folder, check=True, capture_output=True)
        self.open_page()
        self.assertIn("complete, 3 solutions", self.repeat_elsewhere())

    def test_a_conflict_is_listed(self) -> None:
        examples = ROOT / "examples/minizinc"
        self.minizinc(examples / "roster.mzn", examples / "short-staffed.dzn", "--explain")
        self.assertEqual(self.find("h1").text, "Infeasible")
        self.assertEqual(self.texts("#conflict li"), ["cover", "totals"])
        self.assertNotIn("fewer", self.find("#conflict").text)

    def test_a_conflict_that_the_limit_cut_short_is_listed_and_says_so(self) -> None:
        # Whether "b" alone can hold is Ramsey's problem R(4, 4), which takes a search very long.
        (self.folder / "hard.mzn").write_text("""var 1..5: a; var 1..5: b;
            array[1..18, 1..18] of var bool: x;
            constraint :: "a" a < b;
            constraint :: "b" b < a /\\
              forall(i in 1..18, j in i+1..18, k in j+1..18, l in k+1..18)(
                sum([x[i, j], x[i, k], x[i, l], x[j, k], x[j, l], x[k, l]]) in 1..5);""")
        self.minizinc("hard.mzn", "--explain", "--solver-time-limit", "1500")
        self.assertEqual(self.texts("#conflict li"), ["a", "b"])
        self.assertIn("Perhaps fewer would do", self.find("#conflict").text)

    def test_a_plugin_that_overruns_its_limit_still_gets_a_page(self) -> None:
        for command in (), ("compare", "--strategies", "dfs"):
            self.page.unlink(missing_ok=True)
            self.report(*command, "--problem", BUILD / "tests/plugins/extremes.so", "--set",
                        "params.fault=hang", "--time-limit", "0.2", status=3)
            self.assertRegex(self.find("header").text, "Failed: .*extremes")

    def test_each_solution_that_was_kept_is_shown(self) -> None:
        self.knapsack("--keep", "5")
        drawn = []
        for button in self.browser.driver.find_elements("css selector", "#kept button"):
            button.click()
            drawn.append(self.find("#answer svg text").text)
        self.assertEqual(drawn, [f"profit {profit}" for profit in PROFITS[:5]])
        self.knapsack("--keep", "25")
        self.assertIn(f"Not shown: {25 - len(self.texts('#kept button'))} more solutions",
                      self.find("#answer").text)

    def test_nothing_that_misses_a_cutoff_is_shown_as_a_solution(self) -> None:
        for goal in "best", "first", "all":
            self.knapsack("--cutoff", str(PROFITS[0] + 1), "--goal", goal)
            self.assertRegex(self.find("h1").text, "^(Infeasible|Complete, 0 solutions)")
            self.assertEqual(self.texts("#answer, #tree .solution"), [])
        self.knapsack("--cutoff", str(PROFITS[2]), "--goal", "all")
        self.assertEqual(len(self.texts("#tree .solution")),
                         sum(profit >= PROFITS[2] for profit in PROFITS))

    def test_a_deep_tree_leads_to_the_answer(self) -> None:
        for size in 100, 500:
            (self.folder / "cover").write_text(" ".join(f"i{at}" for at in range(size)) + "\n"
                                               + "".join(f"i{at}\n" for at in range(size)))
            self.report("--problem", "exact-cover", "--input", "cover")
            self.find("#to-solution").click()
            self.assertRegex(self.find("#step").text, "solution$")
            steps = self.browser.value(
                "[...document.querySelectorAll('.choice')].slice(1).map((at) => at.textContent)")
            skipped = [int(step.split()[0]) for step in steps if step.endswith("not shown")]
            self.assertEqual(len(steps) - len(skipped) + sum(skipped), size)
            self.assertEqual(len(skipped), size > 300)
