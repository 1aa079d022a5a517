"""The second checker, on the proofs that the program saves and on those that are wrong."""

import copy
import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPT = ROOT / "python" / "check_proof.py"
spec = importlib.util.spec_from_file_location("check_proof", SCRIPT)
checker = sys.modules["check_proof"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(checker)


def program(*arguments):
    command = [os.environ["MINIMAX_CHECK"], "prove", "--json", *map(str, arguments)]
    return json.loads(subprocess.run(command, capture_output=True, cwd=ROOT).stdout)["claims"]


def run(path):
    return subprocess.run([sys.executable, "-I", "-S", SCRIPT, path], capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """The paper's proofs, and some of every method."""
    folder = tmp_path_factory.mktemp("proofs")
    claims = program("--save", folder)
    for file in ["examples/facts.txt", *(f"tests/suite/{it}.txt" for it in ("provable", "every-t", "beyond"))]:
        claims += program("--file", file, "--save", folder)
    paths = sorted(folder.iterdir())
    assert len(paths) == sum(claim["result"] == "proved" for claim in claims) > 60
    return paths


def weighted(value):
    """Each list of terms with weights."""
    if isinstance(value, list) and value and isinstance(value[0], dict) and "weight" in value[0]:
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from weighted(inner)


def test_every_saved_proof_is_accepted(saved):
    for path in saved:
        result = run(path)
        assert result.returncode == 0, (path.name, result.stderr)
        has_leaf = b'"links"' in path.read_bytes()
        assert ("Checked: " in result.stdout) == has_leaf and "interior" not in result.stdout


def test_no_term_can_be_removed_or_changed(saved):
    # The longest weights take seconds for each check.
    files = [json.loads(path.read_bytes()) for path in saved]
    files = [it for it in files if it["format"] == 2 or it["proof"]["id"] == "saddle-stability"]
    files = [it for it in files if max((len(t["weight"]) for terms in weighted(it) for t in terms), default=0) < 100]
    assert len(files) > 55
    for file in files:
        for terms in weighted(file):
            whole = copy.copy(terms)
            for index, term in enumerate(whole):
                for others in ([], [term | {"weight": f"({term['weight']})*(1 + 1/10^30)"}]):
                    terms[:] = whole[:index] + others + whole[index + 1 :]
                    with pytest.raises(checker.Wrong, match="do not add up"):
                        checker.check(file)
            terms[:] = whole


def test_a_proof_in_steps_has_its_leaves_checked_and_its_other_lines_listed(saved):
    (path,) = [it for it in saved if it.name == "uniform-convergence-ncsc.proof.json"]
    checked, listed = run(path).stdout.split("NOT CHECKED here")
    assert "Checked: " in checked and "uniform-convergence-ncsc.few" in listed and "mcdiarmid, covering" in listed
    file = json.loads(path.read_bytes())
    del file["claims"][0]["proof"]["last"]["certificate"]
    with pytest.raises(checker.Wrong, match="needs a certificate"):
        checker.check(file)


def test_an_iterate_that_depends_on_a_draw_is_not_independent_of_it(saved):
    (path,) = [it for it in saved if it.name == "true-sgd-on-a-dataset.proof.json"]
    text = path.read_text(encoding="utf-8")
    assert '"other draws"' in text
    with pytest.raises(checker.Wrong, match="not fresh"):
        checker.check(json.loads(text.replace('"other draws"', '"f_i"')))


@pytest.mark.parametrize("path", sorted((ROOT / "tests" / "bad-proofs").iterdir()), ids=lambda it: it.name)
def test_a_bad_proof_is_refused_for_its_condition(path):
    result = run(path)
    assert result.returncode == 1
    assert "do not add up" not in result.stderr and "specification" not in result.stderr


def test_a_file_of_format_1_is_accepted_once_it_is_converted(tmp_path):
    for path in sorted((ROOT / "tests" / "stored" / "proofs").iterdir()):
        assert "--save" in run(path).stderr
        program("--check", path, "--save", tmp_path / path.name)
        (converted,) = (tmp_path / path.name).iterdir()
        assert run(converted).returncode == 0, path.name


def test_it_names_a_set_that_needs_an_interior(tmp_path):
    program("--file", "tests/suite/unprovable.txt", "descent-without-projection", "--save", tmp_path)
    assert "on trust: X has an interior" in run(tmp_path / "descent-without-projection.proof.json").stdout


def test_what_is_no_proof_file_is_refused_with_a_message(tmp_path):
    for index, content in enumerate([b"", b"[]", b"\xff\xfe", b'{"format": 2}', b"[" * 100_000]):
        (tmp_path / str(index)).write_bytes(content)
    for path in [*tmp_path.iterdir(), tmp_path / "missing"]:
        result = run(path)
        assert result.returncode == 1 and result.stderr.startswith("Not accepted: ")
