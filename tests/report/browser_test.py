"""Opens real reports in headless Chromium."""

import json
import os
import platform
import shutil

from report_case import BT_RUN, ROOT, ReportCase
from selenium.webdriver.common.keys import Keys

# A count and a capacity, then profits and weights. The best is the first two, worth 7.
PACK = "3 5\n3 2\n4 3\n5 4\n"
QUEENS = """[...document.querySelectorAll('#state svg > circle')].map((queen) =>
    [queen.cy, queen.cx].map((at) => (at.baseVal.value + 5) / 10))"""


class Reports(ReportCase):
    def test_each_shipped_config_has_its_answer_first_and_fits_a_phone(self) -> None:
        configs = sorted(ROOT.glob("configs/*.yaml"))
        self.assertGreaterEqual(len(configs), 8)
        for config in configs:
            with self.subTest(config.name):
                output = self.report("--config", config)
                self.assertIn(self.find("h1").text.lower().partition(":")[0],
                              output.splitlines()[-1])
                self.assertEqual(self.find("section").get_attribute("id"), "answer")
                self.assertGreater(self.browser.value(
                    "document.querySelector('#answer svg').children.length"), 5)
                if config.stem not in ("cp-model", "jobshop"):  # clause learning has no tree
                    self.assertIn("Every node was counted", self.find("#profile").text)
                self.find("#forward").click()
                self.assertTrue(self.find("#state svg").is_displayed())
                self.assertEqual(self.repeat_elsewhere().splitlines()[-1], output.splitlines()[-1])
                self.browser.open(self.page, 360, 700, "dark")
                self.assertEqual(self.browser.value("document.documentElement.scrollWidth"), 360)

    def test_a_config_with_relative_paths_gives_the_pages_answer_from_another_folder(self) -> None:
        (self.folder / "my data").mkdir()
        shutil.copy(ROOT / "configs/tsptw-deliveries.txt", self.folder / "my data/a: #1.txt")
        shutil.copy(BT_RUN.parents[1] / "lib/bt/plugins/tsptw.so", self.folder / "mine.so")
        run = ("--problem", "./mine.so", "--input", "my data/a: #1.txt", "--threads", "1")
        self.report(*run, "--strategy", "heuristic", "--format", "json", "--output", "first")
        self.report(*run, "--strategy", "improve", "--start", "first", "--set", "seed=7",
                    "--node-limit", "300")
        self.assertEqual(self.repeat_elsewhere().strip(),
                         f"{self.text('#answer pre')}instance 1: {self.find('h1').text.lower()}")
        self.assertNotIn("another solution", self.find("#repeat").text)

    def test_the_page_holds_no_folder_of_the_users_and_no_kernel_version(self) -> None:
        for name, text in (("a/pack", PACK), ("b/pack", PACK), ("b/bad", "2 4\n10 four\n6 1\n")):
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text)
        shutil.copy(BT_RUN.parents[1] / "lib/bt/plugins/knapsack.so", self.folder / "a/mine.so")
        self.report("--problem", self.folder / "a/mine.so", "--input",
                    *(self.folder / name for name in ("a/pack", "b/pack", "b/bad")), status=2)
        self.assertIn('input: ["a/pack", "b/pack", "b/bad"]', self.text("#repeat pre"))
        self.assertIn("b/bad:2", self.find("header").text)
        for private in (self.folder.name, str(ROOT), platform.release()):
            self.assertNotIn(private, self.page.read_text())

    def test_the_page_says_what_a_repeat_needs_and_how_it_may_differ(self) -> None:
        self.report("--problem", "knapsack", "--input", "-", "--threads", "2", given=PACK.encode())
        self.assertRegex(self.find("#repeat").text,
                         "(?s)came from standard input.*On 2 threads .* another solution")
        self.assertIn("optimal, objective 7", self.repeat_elsewhere(PACK))

    def test_the_button_copies_the_config(self) -> None:
        self.report("--config", "nqueens.yaml")
        self.browser.driver.set_permissions("clipboard-read", "granted")
        self.find("#copy").click()
        self.assertEqual(self.browser.value("navigator.clipboard.readText()"),
                         self.text("#repeat pre"))

    def test_many_runs_are_listed_with_the_bad_file_and_repeat(self) -> None:
        (self.folder / "in").mkdir()
        (self.folder / "in/bad").write_text("2 4\n10 four\n6 1\n")
        (self.folder / "in/good").write_text(PACK)
        self.report("--problem", "knapsack", "--input", "in", "--sweep", "cutoff=7,8", status=2)
        self.assertIn("in/bad:2", self.find("header").text)
        self.assertRegex(self.find("#batch").text, "(?s)in/good 7 auto optimal.*8 auto infeasible")
        (self.folder / "in/bad").unlink()
        self.assertRegex(self.repeat_elsewhere(), "(?s)good +7 +auto +optimal.*8 +auto +infeasible")

    def test_stepping_through_four_queens_finds_the_board(self) -> None:
        self.report("--config", "nqueens.yaml")
        tried = []
        while "solution" not in self.find("#step").text:
            self.find("#forward").click()
            if "refused" not in self.find("#step").text:
                tried.append(self.find("#step").text.partition(": ")[2])
        self.assertEqual(tried, ["(1,1)", "(2,3), dead end", "(2,4)", "(3,2), dead end", "(1,2)",
                                 "(2,4)", "(3,1)", "(4,3), solution"])
        self.assertEqual(self.browser.value(QUEENS), [[1, 2], [2, 4], [3, 1], [4, 3]])
        self.find("#back").click()
        self.assertEqual(self.browser.value(QUEENS), [[1, 2], [2, 4], [3, 1]])
        self.assertEqual(self.browser.value("data.runs[0].profile.rows"),
                         [[1, 1, 0, 0, 0, 0], [4, 4, 0, 0, 0, 0], [6, 4, 2, 0, 0, 0],
                          [4, 2, 2, 0, 0, 0], [2, 0, 0, 0, 0, 2]])

    def test_the_keyboard_moves_and_folds(self) -> None:
        self.report("--config", "nqueens.yaml")
        self.find("[role=treeitem]").send_keys(Keys.DOWN, Keys.ENTER, Keys.DOWN)
        self.assertTrue(self.find("#step").text.endswith(": (1,2)"))
        self.assertFalse(self.find("[aria-level='3']").is_displayed())
        self.assertEqual(self.browser.value(QUEENS), [[1, 2]])

    def test_the_arrow_keys_step_as_the_buttons_do_and_a_refused_square_is_marked(self) -> None:
        self.report("--config", "nqueens.yaml")
        self.browser.value("document.getElementById('tree').scrollIntoView()")
        self.find("body").send_keys(*[Keys.RIGHT] * 3, Keys.LEFT)
        self.assertRegex(self.find("#step").text, r"Step 2 of \d+: \(2,2\), refused")
        self.assertEqual(self.browser.value(QUEENS), [[1, 1]])
        self.assertEqual(self.browser.value(QUEENS.replace("svg >", ".refusal")), [[2, 2]])

    def test_a_count_explains_its_symmetry(self) -> None:
        self.report("--problem", "nqueens", "--set", "params.n=8", "--goal", "count")
        self.assertRegex(self.find("#symmetry").text, "the count is 92")
        self.assertEqual(self.browser.value("document.querySelectorAll('.starts i').length"), 92)

    def test_a_phone_keeps_the_best_solution_in_view(self) -> None:
        self.report("--config", "tsptw.yaml")
        self.browser.open(self.page, 390, 700)
        self.find("#to-best").click()
        self.assertIn("best solution, objective 174", self.text("#step"))
        tree, fate = self.find("[role=tree]").rect, self.find("[aria-selected=true] .fate").rect
        for start, size in (("x", "width"), ("y", "height")):
            self.assertGreaterEqual(fate[start], tree[start])
            self.assertLessEqual(fate[start] + fate[size], tree[start] + tree[size])

    def test_improve_shows_its_solutions_in_place_of_a_tree(self) -> None:
        output = self.report("--config", "tsptw.yaml", "--strategy", "improve", "--threads", "1",
                             "--node-limit", "1e5", "--set", "output.improvements=true",
                             "--format", "json")
        found = [line["objective"] for line in map(json.loads, output.splitlines())
                 if line["type"] == "solution"]
        self.assertGreater(len(found), 1)
        self.assertEqual(self.browser.value(
            "[...document.querySelectorAll('#improvements td:nth-child(3)')]"
            ".map((cell) => Number(cell.textContent))"), found[::-1])
        self.assertIsNone(self.browser.value("document.getElementById('tree')"))

    def test_learning_shows_its_conflicts_only_for_a_model_made_of_constraints(self) -> None:
        self.report("--config", "jobshop.yaml", "--strategy", "learning", "--threads", "1")
        self.assertRegex(self.find("#learning").text, r"(?s)\n[1-9][\d,]* conflicts?.* clause")
        self.assertIsNone(self.browser.value("document.getElementById('tree')"))
        self.report("--config", "tsptw.yaml", "--strategy", "learning")
        self.assertIn("ran as restarts", self.find("#learning").text)
        self.assertTrue(self.find("#tree").is_displayed())

    def test_a_comparison_names_its_winner_beside_times_that_a_phone_shows(self) -> None:
        self.report("compare", "--config", "tsptw.yaml", "--strategies", "heuristic,dfs")
        self.assertIn("Winner: dfs, which had a proof in", self.find("header").text)
        self.browser.open(self.page, 390, 700)
        heading = self.find("#runs th:nth-child(2)")
        self.assertEqual(heading.text, "time to proof")
        self.assertLess(heading.rect["x"] + heading.rect["width"], 390)
        self.assertEqual(self.find("#runs td:nth-child(2)").text, "-")

    def test_a_comparison_has_a_value_and_a_bound_for_each_strategy(self) -> None:
        self.report("compare", "--config", "tsptw.yaml", "--strategies", "dfs,beam,restarts")
        self.assertEqual(self.browser.value("document.querySelectorAll('#history path').length"), 6)
        self.assertEqual(self.find("#runs tbody").text.count("optimal"), 3)

    def test_a_picture_of_one_line_has_text_of_a_usual_size(self) -> None:
        self.report("--problem", "exact-cover", "--input", "-", given=b"a b\na b\n")
        self.assertLess(self.find("#answer svg text").size["height"], 50)

    def test_users_text_stays_text(self) -> None:
        item = b"</script><script>alert(1)</script><!--\"'=1+1&amp;\x01\xff"
        name = os.fsdecode(b"<img src=x onerror=alert(1)>\"\n\xff.dlx")
        (self.folder / name).write_bytes(item + b" b\n" + item + b" b\n")
        self.report("--problem", "exact-cover", "--input", name)
        self.assertEqual(self.browser.value("document.querySelectorAll('script, img').length"), 2)
        self.assertIn("<img src=x onerror=alert(1)>", self.find("header").text)
        for selector in ("#answer pre", "#answer svg", "#tree"):
            self.assertIn(item.decode(errors="replace"),
                          self.browser.value(f"document.querySelector('{selector}').textContent"))

    def test_a_large_run_and_a_large_batch_say_what_they_sampled(self) -> None:
        self.report("--problem", "nqueens", "--set", "params.n=18", "--goal", "count",
                    "--node-limit", "1e9")
        self.assertRegex(self.find("#profile").text, "Of 1,000,000,000 nodes.* sampled")
        self.report("--problem", "nqueens", "--set", "params.n=1000")
        (self.folder / "many").write_text(("0" * 81 + "\n") * 10000)
        self.report("--problem", "sudoku", "--input", "many")
        self.assertRegex(self.find("#batch").text, "(?s)10,000 feasible.*A sample: the 25 slowest")
