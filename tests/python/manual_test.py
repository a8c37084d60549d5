"""The manual's Python page, in the build tree and in an install."""

import subprocess
import sys
from pathlib import Path

import btsolve
import manual
import pytest
from example_models import BUILD


def test_the_examples_print_what_the_page_shows(tmp_path: Path) -> None:
    manual.run_examples(Path(sys.executable), tmp_path)


def test_an_install_that_has_been_moved_runs_them(tmp_path: Path,
                                                  monkeypatch: pytest.MonkeyPatch) -> None:
    for folder in ("python", "plugins"):
        subprocess.run(["cmake", "--install", BUILD / folder, "--prefix", tmp_path / "P"],
                       check=True)
    moved = (tmp_path / "P").rename(tmp_path / "moved")
    assert (moved / "lib/bt/python/btsolve/py.typed").exists()
    monkeypatch.setenv("PYTHONPATH", str(moved / "lib/bt/python"))
    manual.run_examples(Path(sys.executable), tmp_path)


def test_each_public_name_has_a_docstring_and_is_on_the_page() -> None:
    for name in set(btsolve.__all__) - {"__version__"}:
        assert getattr(btsolve, name).__doc__, name
        assert name in manual.PAGE, name
