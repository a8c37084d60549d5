"""Opens real reports in headless Chromium."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from browser import Browser
from selenium.webdriver.common.keys import Keys

ROOT = Path(__file__).resolve().parents[2]
BT_RUN = ROOT / "build/release/bin/bt-run"
QUEENS = """[...document.querySelectorAll('#state circle')].map((queen) =>
    [queen.cy, queen.cx].map((at) => (at.baseVal.value + 5) / 10))"""


class Reports(unittest.TestCase):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.driver.quit)

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.page = self.folder / "report.html"

    def tearDown(self) -> None:
        self.assertEqual(self.browser.driver.get_log("browser"), [])

    def report(self, *arguments: Any) -> str:
        output = subprocess.check_output(
            [BT_RUN, *arguments, "--log-level", "error", "--report", self.page], cwd=self.folder)
        self.browser.open(self.page)
        self.assertEqual([url for url in self.browser.requests() if not url.startswith("data:")],
                         [self.page.as_uri()])
        self.assertLess(self.page.stat().st_size, 2e6)
        return output.decode(errors="replace")

    def find(self, selector: str) -> Any:
        return self.browser.driver.find_element("css selector", selector)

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
                self.assertIn("Every node was counted", self.find("#profile").text)
                self.find("#forward").click()
                self.assertTrue(self.find("#state svg").is_displayed())
                (self.folder / "run.yaml").write_text(self.find("#repeat pre").text)
                self.assertEqual(self.report("--config", "run.yaml").splitlines()[-1],
                                 output.splitlines()[-1])
                self.browser.open(self.page, 360, 700, "dark")
                self.assertEqual(self.browser.value("document.documentElement.scrollWidth"), 360)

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
        self.find("[role=treeitem]").send_keys(Keys.DOWN, Keys.LEFT, Keys.DOWN)
        self.assertTrue(self.find("#step").text.endswith(": (1,2)"))
        self.assertFalse(self.find("[aria-level='3']").is_displayed())
        self.assertEqual(self.browser.value(QUEENS), [[1, 2]])

    def test_a_comparison_has_a_value_and_a_bound_for_each_strategy(self) -> None:
        self.report("compare", "--config", "tsptw.yaml", "--strategies", "dfs,beam,restarts")
        self.assertEqual(self.browser.value("document.querySelectorAll('#history path').length"), 6)
        self.assertEqual(self.find("#runs tbody").text.count("optimal"), 3)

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


if __name__ == "__main__":
    unittest.main()
