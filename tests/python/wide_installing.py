"""pip installs a wheel, and a git URL, into a fresh environment. Each builds bt from nothing.

BT_WHEEL_PYTHON is a Python that has pip, scikit-build-core and pybind11; nothing is downloaded.
"""

import os
import subprocess
from pathlib import Path

import manual
import pytest
from example_models import ROOT

BUILDER = Path(os.environ.get("BT_WHEEL_PYTHON", ROOT / "build/wheel-tools/bin/python"))
PIP_OPTIONS = ("--no-index", "--no-build-isolation", "--no-cache-dir")

pytestmark = pytest.mark.skipif(
    not BUILDER.exists(), reason="docs/architecture.md says how to make BT_WHEEL_PYTHON")


@pytest.fixture(autouse=True)
def no_other_bt(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    for name in ("PYTHONPATH", "BT_PLUGIN_PATH"):
        monkeypatch.delenv(name, raising=False)


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True)


def test_a_wheel_installs(tmp_path: Path) -> None:
    run(BUILDER, "-m", "pip", "wheel", *PIP_OPTIONS, "--wheel-dir", "wheels", ROOT)
    run(BUILDER, "-m", "venv", "fresh")
    run("fresh/bin/pip", "install", "--no-index", *tmp_path.glob("wheels/btsolve-*.whl"))
    plugins = {file.stem for file in tmp_path.glob("fresh/lib/*/*/btsolve/lib/bt/plugins/*.so")}
    assert plugins == {file.parent.name for file in ROOT.glob("plugins/*/plugin.cpp")}
    manual.run_examples(tmp_path / "fresh/bin/python", tmp_path)


def test_a_git_url_installs(tmp_path: Path) -> None:
    run(BUILDER, "-m", "venv", "--system-site-packages", "fresh")  # for the build's tools
    run("fresh/bin/python", "-m", "pip", "install", *PIP_OPTIONS, f"git+{ROOT.as_uri()}")
    manual.run_examples(tmp_path / "fresh/bin/python", tmp_path)
