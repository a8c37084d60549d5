"""What pip installs works in a fresh environment, outside the checkout.

BT_WHEEL_PYTHON is the Python to install for; by default it is the one that runs these tests.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import manual
import pytest
from example_models import ROOT

PYTHON = os.environ.get("BT_WHEEL_PYTHON", sys.executable)
# What the manylinux policy lets a wheel take from the system, as far as bt uses it.
SYSTEM_LIBRARIES = {"libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1",
                    "libgcc_s.so.1", "libstdc++.so.6", "libz.so.1"}


@dataclass(frozen=True)
class Environment:
    folder: Path

    @property
    def python(self) -> Path:
        return self.folder / "bin/python"

    @property
    def package(self) -> Path:
        [folder] = self.folder.glob("lib/*/site-packages/btsolve")
        return folder

    def install(self, *requirements: str) -> None:
        subprocess.run([self.python, "-m", "pip", "install", "--quiet", *requirements], check=True)

    def shell(self, commands: str) -> str:
        """Their output, with no variable set but the PATH, which holds no other bt."""
        ran = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", commands], text=True,
                             env={"PATH": f"{self.folder}/bin:/usr/bin:/bin"}, capture_output=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout


def fresh_environment(folder: Path) -> Environment:
    subprocess.run([PYTHON, "-m", "venv", folder], check=True)
    return Environment(folder)


@pytest.fixture(autouse=True)
def no_other_bt(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    for name in ("PYTHONPATH", "BT_PLUGIN_PATH"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="module")
def wheel() -> str:
    return subprocess.check_output([ROOT / "scripts/wheel", PYTHON], text=True).strip()


@pytest.fixture(scope="module")
def installed(wheel: str, tmp_path_factory: pytest.TempPathFactory) -> Environment:
    environment = fresh_environment(tmp_path_factory.mktemp("installed"))
    environment.install(wheel)
    return environment


def expect_yahtzee_and_the_examples(environment: Environment) -> None:
    assert "optimal, objective 327" in environment.shell("bt-run --config yahtzee.yaml")
    manual.run_examples(environment.python, Path.cwd())
    examples = environment.package / "share/bt/examples/python"
    printed = {file.stem: environment.shell(f"python {file}") for file in examples.glob("*.py")}
    assert "optimal: 45 minutes late, done after 245" in printed["factory"]
    assert "optimal: 102 km" in printed["deliveries"]
    assert printed["roster"].startswith("infeasible")


def test_each_library_comes_from_the_wheel_or_is_on_any_linux(installed: Environment) -> None:
    binaries = [file for file in installed.package.parent.glob("btsolve*/**/*")
                if file.is_file() and file.read_bytes().startswith(b"\x7fELF")]
    assert {"bt-run", "fzn-bt", "cp-model.so"} <= {file.name for file in binaries}
    for binary in binaries:
        loaded = re.findall(r"(\S+) => (\S+)", installed.shell(f"ldd {binary}"))
        outside = {name for name, file in loaded if not Path(file).is_relative_to(installed.folder)}
        assert "libc.so.6" in outside and outside <= SYSTEM_LIBRARIES, binary


def test_each_shipped_config_runs_and_has_a_report(installed: Environment) -> None:
    for config in sorted(ROOT.glob("configs/*.yaml")):
        installed.shell(f"bt-run --config {config.name} --report {config.stem}.html")
        assert "</html>" in Path(f"{config.stem}.html").read_text()


# A launcher that stayed as the parent would die of the signal, and leave no result.
def test_a_signal_to_the_command_reaches_the_search(installed: Environment) -> None:
    command = [str(installed.folder / "bin/bt-run"), "--problem", "nqueens", "--set", "params.n=30",
               "--goal", "count", "--threads", "1", "--log-level", "debug"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True) as process:
        assert process.stderr is not None
        process.stderr.readline()
        process.terminate()
        assert "stopped by signal" in process.communicate(timeout=60)[0]
    assert process.returncode == 143


@pytest.mark.parametrize("flag", ["", "--constraints"])
def test_a_new_plugin_builds_by_the_printed_commands(installed: Environment, flag: str) -> None:
    assert "check passed" in installed.shell(f"bt-run new stalls {flag} | grep '^  ' | bash -e")
    status = installed.shell("""
        python -c 'import btsolve; print(btsolve.solve("stalls/build/stalls.so").status)'""")
    assert status == "optimal\n"


def test_the_printed_exports_register_the_minizinc_solver(installed: Environment) -> None:
    examples = installed.package / "share/bt/examples/minizinc"
    printed = installed.shell(f"""eval "$(python -m btsolve)"
        minizinc --solver bt {examples}/roster.mzn {examples}/ward.dzn""")
    assert printed.endswith("requests refused: 3, dislikes: 1\n----------\n==========\n")


def test_fzn_bt_is_on_the_path(installed: Environment) -> None:
    assert "x = 4;" in installed.shell(
        "echo 'var 1..4: x :: output_var; solve maximize x;' | fzn-bt -")


def test_programs_build_on_the_library_with_cmake_and_pkg_config(installed: Environment) -> None:
    page = (ROOT / "docs/library.md").read_text()
    for name, code in zip(("app.cpp", "pack.cpp"), manual.blocks("cpp", page)):
        Path(name).write_text(code)
    Path("CMakeLists.txt").write_text(manual.blocks("cmake", page)[0])
    printed = installed.shell("""eval "$(python -m btsolve)"
        cmake -S . -B build >&2; cmake --build build >&2; build/app
        g++ pack.cpp $(pkg-config --cflags --libs bt-solver) -o pack; ./pack""")
    assert printed == "".join(manual.blocks("text", page)[:2])


@pytest.mark.parametrize("numpy", ["1", "2"])
def test_the_examples_and_a_cp_sat_program_run(wheel: str, numpy: str, tmp_path: Path) -> None:
    environment = fresh_environment(tmp_path / "fresh")
    environment.install(f"{wheel}[cpsat]")
    # OR-Tools asks for NumPy 2, so pip would refuse NumPy 1 in the same command. Naming pandas,
    # which OR-Tools imports, has pip choose a version of it that suits this NumPy.
    environment.install(f"numpy=={numpy}.*", "pandas")
    version = environment.shell("python -c 'import numpy; print(numpy.__version__)'")
    assert version.startswith(f"{numpy}.")
    expect_yahtzee_and_the_examples(environment)

    page = (ROOT / "docs/cp-sat.md").read_text()
    changed = manual.blocks("python", page)[0]
    original = changed.replace("from btsolve import", "from ortools.sat.python import")
    assert original != changed
    for program in (original, changed):
        Path("program.py").write_text(program)
        assert environment.shell("python program.py") == manual.blocks("text", page)[0]


def test_a_git_url_installs(tmp_path: Path) -> None:
    environment = fresh_environment(tmp_path / "fresh")
    environment.install(f"git+{ROOT.as_uri()}")
    expect_yahtzee_and_the_examples(environment)
