"""How long an author waits for a plugin to compile and link."""

import shlex
import tempfile

from measuring import ROOT, Run, row, run, side_by_side

BUILD = ROOT / "build/release"


def compiled(source: str, package: str, *options: str) -> Run:
    flags = run("pkg-config", "--cflags", "--libs", BUILD / f"lib/pkgconfig/{package}.pc").output
    with tempfile.TemporaryDirectory() as folder:
        return run("g++", "-shared", "-o", f"{folder}/plugin.so", ROOT / source,
                   *shlex.split(flags), *options)


def compiling() -> None:
    ours, = side_by_side(
        lambda: compiled("cli/template/constraints.cpp", "bt-constraints", "-O3"))
    row("a constraint plugin: seconds to compile and link", ours.seconds, most=5)
    for name, options, most in (("a job-shop plugin", ["-O3"], 5),
                                ("its debug build", ["-O0", "-g"], 2.5)):
        ours, = side_by_side(lambda: compiled("tests/bench/plain_jobshop.cpp", "bt", *options),
                             rounds=15)
        row(f"{name}: seconds to compile and link", ours.seconds, most=most)
