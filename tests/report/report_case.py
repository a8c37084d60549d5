"""What the browser tests share: each makes a report in a folder of its own, and opens it."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from browser import Browser

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/release"
BT_RUN = BUILD / "bin/bt-run"
SOLVERS = BUILD / "share/minizinc/solvers"


class ReportCase(unittest.TestCase):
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

    def report(self, *arguments: Any, given: bytes = b"", status: int = 0) -> str:
        ran = subprocess.run([BT_RUN, *arguments, "--log-level", "error", "--report", self.page],
                             cwd=self.folder, input=given, capture_output=True)
        self.assertEqual(ran.returncode, status, ran.stderr)
        self.open_page()
        return ran.stdout.decode(errors="replace")

    def results(self, *arguments: Any) -> list[Any]:
        """The run's own JSON results, to hold its page to."""
        lines = map(json.loads, self.report(*arguments, "--format", "json").splitlines())
        return [line for line in lines if line["type"] == "result"]

    def minizinc(self, *arguments: Any) -> str:
        ran = subprocess.run(["minizinc", "--solver", SOLVERS / "bt.msc", "--report", self.page,
                              *arguments], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(ran.returncode, 0, ran.stderr)
        self.open_page()
        return ran.stdout

    def open_page(self) -> None:
        self.browser.open(self.page, 1280, 900)
        self.assertEqual([url for url in self.browser.requests() if not url.startswith("data:")],
                         [self.page.as_uri()])
        self.assertLess(self.page.stat().st_size, 2e6)

    def find(self, selector: str) -> Any:
        return self.browser.driver.find_element("css selector", selector)

    def texts(self, selector: str) -> list[str]:
        return [found.text for found in self.browser.driver.find_elements("css selector", selector)]

    def text(self, selector: str) -> str:
        """With what is folded away."""
        return str(self.find(selector).get_attribute("textContent"))

    def repeat_elsewhere(self, given: str = "") -> str:
        """Does what the page says, in a new folder with copies. `given` is what it calls INPUT."""
        with tempfile.TemporaryDirectory() as name:
            shutil.copytree(ROOT / "configs", name, dirs_exist_ok=True)
            shutil.copytree(self.folder, name, dirs_exist_ok=True)
            (Path(name) / "run.yaml").write_text("".join(self.texts("#repeat pre")))
            (Path(name) / "INPUT").write_text(given)
            return subprocess.check_output(
                self.text("#repeat code"), shell=True, cwd=name, text=True,
                stderr=subprocess.DEVNULL,
                env={"PATH": f"{BT_RUN.parent}:{os.defpath}", "MZN_SOLVER_PATH": str(SOLVERS)})
