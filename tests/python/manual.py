"""Runs the examples of the manual's Python pages."""

import re
import shutil
import subprocess
from pathlib import Path

from example_models import CONFIGS, ROOT

PAGE = "".join((ROOT / f"docs/{name}.md").read_text()
               for name in ("python", "scheduling", "saving", "objectives"))


def blocks(language: str, page: str) -> list[str]:
    return re.findall(f"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


def run_examples(python: Path, folder: Path) -> None:
    shutil.copytree(CONFIGS, folder / "configs", dirs_exist_ok=True)
    code, shown = ("".join(blocks(language, PAGE)) for language in ("python", "text"))
    ran = subprocess.run([python, "-B", "-c", code], cwd=folder, capture_output=True, text=True)
    assert (ran.stderr, ran.stdout) == ("", shown), ran.stderr + ran.stdout
