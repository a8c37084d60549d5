"""Runs the examples of the manual's Python pages."""

import re
import shutil
import subprocess
from pathlib import Path

from example_models import CONFIGS, ROOT

PAGE = "".join((ROOT / f"docs/{name}.md").read_text()
               for name in ("python", "scheduling", "saving", "objectives"))


def blocks(language: str) -> str:
    return "".join(re.findall(f"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))


def run_examples(python: Path, folder: Path) -> None:
    shutil.copytree(CONFIGS, folder / "configs", dirs_exist_ok=True)
    ran = subprocess.run([python, "-B", "-c", blocks("python")], cwd=folder, capture_output=True,
                         text=True)
    assert (ran.stderr, ran.stdout) == ("", blocks("text")), ran.stderr + ran.stdout
