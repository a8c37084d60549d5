"""The cp-model plugin: both forms of a file, objectives, and what it refuses."""

import json
import lzma
import os
import random
import shutil
import subprocess
from decimal import Decimal
from pathlib import Path
from typing import Any

import btsolve
import pytest
from google.protobuf import text_format  # type: ignore[import]
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model
from random_cp_models import KINDS, random_model, text_of

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BT_BUILD", ROOT / "build/release"))

VARIABLES = "variables { name: 'x' domain: [-1, 2] }\nvariables { domain: [0, 1] }\n"
X = "{ vars: 0 coeffs: 1 }"
TASK = f"interval {{ start {X} size {{}} end {X} }}"


def binary_form(text: str) -> bytes:
    return bytes(text_format.Parse(text, cp_model_pb2.CpModelProto()).SerializeToString())


def solve(text: Any, **options: Any) -> btsolve.Result:
    return btsolve.solve("cp-model", text=text, threads=1, **options)


def bt_run(*arguments: Any) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([BUILD / "bin/bt-run", *arguments], capture_output=True, text=True)


@pytest.mark.parametrize("name", ["model.pb", "model.pb.txt"])
def test_bt_run_solves_and_verifies_an_exported_model(name: str, tmp_path: Path) -> None:
    model = cp_model.CpModel()
    x, fixed, y = model.new_int_var(0, 9, "é\n"), model.new_constant(4), model.new_int_var(0, 9, "")
    model.add(2 * x + 3 * y + fixed <= 21)
    model.maximize(3 * x + 4 * y + 10)
    model.export_to_file(str(tmp_path / name))
    options = ("--problem", "cp-model", "--input", tmp_path / name)
    (tmp_path / "result").write_text(output := bt_run(*options, "--format", "json").stdout)
    result = json.loads(output)
    assert (result["status"], result["objective"], result["bound"]) == ("optimal", 35, 35)
    assert result["solution"]["data"] == {"values": [7, 4, 1]}
    assert bt_run("verify", tmp_path / "result", *options).returncode == 0


def test_the_schema_has_the_numbers_of_or_tools() -> None:
    for seed in range(10 * len(KINDS)):
        text = text_of(random_model(seed))
        outcomes: list[Any] = []
        for form in (text, binary_form(text)):
            try:
                result = solve(form, strategy="dfs")
                outcomes.append((result.objective, result.solution, result.stats.nodes))
            except ValueError as error:
                outcomes.append(str(error).removeprefix("line 1: "))
        assert outcomes[0] == outcomes[1], text


@pytest.mark.parametrize("objective, optimum", [
    ("objective { vars: 0 coeffs: 2 offset: 0.5 scaling_factor: -3 domain: [1, 9] }", "-7.5"),
    ("objective { vars: 0 coeffs: 1 offset: 4 scaling_factor: 0.1 }", "0.3"),
    ("objective { vars: -1 coeffs: 5 }", "-10"),
    ("objective { offset: 9007199254740992 }", "9007199254740992"),
    ("floating_point_objective { vars: [0, 1] coeffs: [0.1, 1e-9] maximize: true }", "0.200000001"),
    ("variables { domain: [3, 4398046511104] } floating_point_objective { vars: 2 coeffs: 0.25 }",
     "0.75"),
])
def test_the_objective_is_in_the_models_own_scale(objective: str, optimum: str) -> None:
    result = solve(VARIABLES + objective)
    assert (result.status, result.objective, result.bound) == ("optimal", *[Decimal(optimum)] * 2)


def test_coarse_rounding_of_the_objective_is_told() -> None:
    result = solve("variables { domain: [3, 1000000000000] }"
                   "floating_point_objective { vars: 0 coeffs: 0.3333333333333333 }")
    assert result.objective == Decimal("0.9999999")
    assert "rounded to 7 places" in result.warnings[0]


def test_a_domain_past_bts_limit_gives_no_false_proof() -> None:
    result = solve(f"variables {{ domain: [0, {2**61}] }} objective {{ vars: 0 coeffs: -1 }}")
    assert result.status == "feasible"


@pytest.mark.parametrize("fields, cause", [
    ("linear { vars: 7 coeffs: 1 domain: [0, 1] }", "variable #7, but the model has 2"),
    ("linear { vars: 0 domain: [0, 1] }", "1 vars but 0 coeffs"),
    ("linear { vars: 0 coeffs: 1 domain: [2, 2, 0, 0] }", "must rise"),
    ("linear { vars: 0 coeffs: 1 domain: 2 }", "odd number"),
    (f"linear {{ vars: 0 coeffs: {2**62} domain: [0, 1] }}", "64 bits"),
    ("bool_or { literals: -1 }", "variable #0 as a literal"),
    ("all_diff {} enforcement_literal: 0", "variable #0 as a literal"),
    (f"int_div {{ target {X} exprs {X} exprs {X} }}", "divisor includes 0"),
    (f"int_div {{ target {X} exprs {X} }}", "two exprs"),
    (f"int_mod {{ target {X} exprs {X} exprs {{ offset: -2 }} }}", "above 0"),
    ("element {}", "nothing to choose from"),
    (f"element {{ vars: 0 linear_index {X} }}", "older fields and the newer"),
    ("table { vars: [0, 1] values: [1, 2, 3] }", "3 values make no rows of 2"),
    ("automaton { transition_tail: [0, 0] transition_head: [1, 2] transition_label: [5, 5] }",
     "leave state 0 with the label 5"),
    ("circuit { tails: [0, 0] heads: [0, 0] literals: [1, -2] }", "two loops on node 0"),
    ("circuit { tails: 0 heads: 1 }", "1 tails but 0 literals"),
    ("routes { tails: 0 heads: 0 literals: 1 }", "loop on the depot"),
    ("routes { tails: [0, 2] heads: [2, 0] literals: [1, 1] }", "each must have an arc"),
    ("inverse { f_direct: 0 }", "1 in f_direct but 0"),
    ("interval {}", "a start, a size and an end"),
    (f"interval {{ start {{}} size {X} end {X} }}", "may not go below 0"),
    ("no_overlap { intervals: 1 }", "#1, which is no interval"),
    ("no_overlap_2d { x_intervals: 0 }", "1 x_intervals but 0"),
    (f"cumulative {{ intervals: 0 demands {X} }}", "demand may not go below 0"),
    ("reservoir { min_level: 1 max_level: 2 }", "begins at 0"),
])
def test_an_invalid_constraint_is_named(fields: str, cause: str) -> None:
    text = f"{VARIABLES}constraints {{ {TASK} }}\nconstraints {{ name: 'rule' {fields} }}"
    assert (model := cp_model.CpModel()).proto.parse_text_format(text) and model.validate()
    title = rf"constraint {fields.split()[0]} #1 \(rule\): .*{cause}"
    with pytest.raises(ValueError, match=f"^line 4: {title}"):
        solve(text)
    with pytest.raises(ValueError, match=f"^{title}"):
        solve(binary_form(text))


@pytest.mark.parametrize("content, message", [
    (VARIABLES + "variables { name: 'z' }", r"line 3: variable #2 \(z\): it has no domain"),
    (VARIABLES + "constraints { linaer {} }", "line 3: .*linaer"),
    (VARIABLES + "objective {}\nfloating_point_objective {}", "line 4: .*an objective already"),
    (VARIABLES + "floating_point_objective { offset: nan }", "must be finite"),
    (VARIABLES + "solution_hint { vars: [0, 0] values: [1, 2] }", "variable #0 twice"),
    (VARIABLES + "assumptions: [1, 0]", "line 3: assumptions: .* as a literal"),
    (binary_form(VARIABLES)[:-1], "not a whole CP-SAT model"),
    (lzma.compress(binary_form(VARIABLES)), "unpack it first"),
    # A constraint whose kind is field 9, which was int_max.
    (binary_form(VARIABLES) + b"\x1a\x04\x4a\x02\x08\x01", "constraint #0: it has a field that no"),
])
def test_other_bad_input_is_refused(content: Any, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        solve(content)


def test_an_empty_file_is_what_or_tools_writes_for_an_empty_model() -> None:
    result = solve(b"", goal="count")
    assert result.count == 1 and "is empty" in result.warnings[0]


def test_a_damaged_file_is_solved_or_refused() -> None:
    pick, refused = random.Random(1), 0
    for seed in range(1000):
        content = bytearray(binary_form(text_of(random_model(seed))))
        content[pick.randrange(len(content))] = pick.choice([0, 1, 2, 3, 127, pick.randrange(256)])
        try:
            solve(content, node_limit=50)
        except ValueError:
            refused += 1
    assert 300 < refused < 950


def test_a_conflict_names_the_constraints() -> None:
    result = solve(VARIABLES + """
        constraints { name: 'low' linear { vars: 0 coeffs: 1 domain: [-9, 0] } }
        constraints { bool_or { literals: 1 } }
        constraints { linear { vars: [0, 1] coeffs: [1, 1] domain: [2, 2] } }
        """, params={"explain": True})
    assert result.status == "infeasible"
    assert "low" in result.reason and "linear #2" in result.reason and "bool" not in result.reason


def test_two_copies_of_the_plugin_load_in_one_process(tmp_path: Path) -> None:
    copy = shutil.copy(BUILD / "lib/bt/plugins/cp-model.so", tmp_path)
    for plugin in ("cp-model", copy):
        assert btsolve.solve(plugin, text=VARIABLES, goal="count").count == 8
