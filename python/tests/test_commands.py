"""The installed package, against the installed program."""

import json
import os
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy
import pandas
import polars
import pytest

import minimax_check as mc

MODELS = Path(__file__).parents[2] / "examples" / "models"
PROGRAM = os.environ.get("MINIMAX_CHECK") or shutil.which("minimax-check", path=Path(sys.executable).parent)
FALSE = "claim mine\n  norm(prox(x) - prox(x2)) <= norm(x - x2)"
TRUE = "claim mine\n  norm(ystar(x) - ystar(x2)) <= kappa * norm(x - x2)"
MODEL = "model m\n x in ball(1, 1)\n y in ball(1, 1)\n f = y * (a * x - b) - y^2 / 2"
QUICK = {"cases": 16, "search": 100}


def program(*arguments, text=""):
    run = subprocess.run([PROGRAM, *map(str, arguments), "--json"], input=text, capture_output=True, text=True)
    return json.loads(run.stdout) if run.stdout else run.stderr.removeprefix("error: ").rstrip()


@pytest.fixture(scope="module")
def refuted():
    return mc.verify(FALSE, seed=3, **QUICK)


def test_verify_gives_the_programs_json(refuted):
    expected = program("verify", "--file=-", "--seed=3", "--cases=16", "--search=100", text=FALSE)
    [result] = refuted
    assert refuted.to_dict() == expected and result.to_dict() == expected["claims"][0]
    assert result.outcome == "refuted" and result.counterexample.case["claim"] == "mine"
    assert result.counterexample.lhs[0] > result.counterexample.rhs[1]


def test_hypotheses_are_weakened():
    [result] = mc.verify(ids="maximizer-stability", hypotheses=True)
    [row] = result.weakened
    assert (row.assumption, row.to, row.outcome) == ("strongly concave", "concave", "refuted")
    assert mc.replay(row.counterexample.case).verdict == "violated"


def test_rates_have_plots_and_a_frame():
    studies = mc.rates("maximizer-stability-n")
    assert studies.to_dict() == program("rates", "maximizer-stability-n")
    assert "<svg" in studies._repr_html_()
    frame = studies.to_frame()
    assert len(frame) == 4 and (frame.low <= frame.high).all() and frame.high.is_monotonic_decreasing


def test_a_sample_size_is_guaranteed_and_measured():
    assert mc.sample_size(0.1, dim=10, L=1, mu=0.1, G=2, D_X=1, D_Y=1).n == 43225796
    size = mc.sample_size(0.1, model=MODEL, data={"a": [1, 1], "b": [0.5, -0.5]})
    assert 1 < size.measured["n"] < 100 < size.n
    assert size.to_frame().measured_n[0] == size.measured["n"]


def test_a_report_is_written(tmp_path):
    report = mc.report(FALSE, out=tmp_path, model=MODEL, data={"a": [1, 2], "b": [0, 1]}, **QUICK)
    assert "mine" in Path(report.page).read_text(encoding="utf-8")
    assert list(report.to_frame().id) == ["mine"] and [it.id for it in report.studies] == ["model-ncsc-n"]


def test_the_other_commands_do_too(refuted, tmp_path):
    found = mc.tighten(ids="danskin", search=100, max_dim=2, seed=1)
    assert found.to_dict() == program("tighten", "danskin", "--search=100", "--max-dim=2", "--seed=1")
    proofs = mc.prove(TRUE, scale=Fraction(3, 2), save=tmp_path)
    assert proofs.to_dict() == program("prove", "--file=-", "--scale=3/2", text=TRUE)
    saved = tmp_path / "mine.proof.json"
    assert proofs[0].result == mc.prove(check=saved, scale=Fraction(3, 2))[0].result == "proved"
    assert mc.prove(check=saved)[0].result == "not proved"
    example = refuted[0].counterexample
    file = json.dumps(example.case)
    assert mc.replay(example).to_dict() == mc.replay(example.case).to_dict() == program("replay", "-", text=file)
    assert mc.replay(file, "prox-lipschitz").verdict != "violated"
    assert mc.evaluate(example.case).to_dict() == program("eval", "-", text=file)


def test_other_tables_have_the_same_numbers():
    frame = pandas.DataFrame({"a": [5, 7], "b": [1, 0]})
    expected = mc.evaluate(model=MODEL, data=frame).to_dict()
    assert (expected["constants"]["L"], expected["rows"]) == (7, 2)
    for data in (
        frame.to_dict(),
        frame.to_records(),
        frame.to_dict("series"),
        polars.DataFrame(frame.to_dict("list")),
        {"a": numpy.array([5 + 0j, 7]), "b": [True, False], "unused": [1j, 2j]},
        {"a": [5, 7], "b": ["Yes", "no"]},
    ):
        assert mc.evaluate(model=MODEL, data=data).to_dict() == expected


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        (numpy.array([1 + 2j, 1]), "no real number"),
        (numpy.array([1, 2], dtype="datetime64[ns]"), "no real number"),
        (["no", 2.5], "no real number"),
        ("57", "no list of cells"),
        ({5, 7}, "no list of cells"),
        ({1: 5, 0: 7}, "label their rows differently"),
    ],
)
def test_a_column_that_is_no_list_of_real_numbers_is_refused(column, cause):
    with pytest.raises(mc.Error, match=cause):
        mc.evaluate(model=MODEL, data={"a": column, "b": {0: 1, 1: 0}})


def test_data_is_a_frame_a_dict_or_a_path():
    model, path = MODELS / "fair-logistic.txt", MODELS / "patients.csv"
    frame = pandas.read_csv(path)
    expected = program("eval", "--model", model)
    for data in (path, str(path)):
        assert mc.evaluate(model=model.read_text(), data=data).to_dict() == expected
    for data in (frame, frame.to_dict("list"), {name: frame[name].to_numpy() for name in frame}):
        assert mc.evaluate(model=model.read_text(), data=data).to_dict() == expected | {"lines": None}
    assert mc.evaluate(model=MODEL, data={"a": [1, 2], "b": [0, 0], "note": ["p", None]}).constants["L"] == 2


def test_pandas_is_not_imported():
    code = f"import sys, minimax_check as mc; mc.evaluate(model={MODEL!r}, data=dict(a=[1], b=[2]))"
    subprocess.run([sys.executable, "-c", code + "; assert not {'pandas', 'numpy'} & set(sys.modules)"], check=True)


def test_assert_holds_passes_nothing_but_what_held():
    assert mc.assert_holds(TRUE, **QUICK)[0].outcome == "proved"
    with pytest.raises(AssertionError, match="so L = "):
        mc.assert_holds("claim a\n L <= mu", **QUICK)
    with pytest.raises(AssertionError, match="undecided"):
        mc.assert_holds("claim a\n 1 / (L - L) <= 1", **QUICK)
    with pytest.raises(mc.Error, match="find"), pytest.warns(UserWarning, match="passed over"):
        mc.assert_holds("claim a\n find C\n mu <= C * L")


EVERY_T = """claim ascent
  assume mu >= L / 2
  find least rho in (0, 1)
  for T in 1..inf
  iterate t in 1..T from v = y
    v <- proj_Y(v + grad_y(x, v) / L)
    invariant norm(v - ystar(x)) <= rho^t * norm(y - ystar(x))
  end
  norm(v[T] - ystar(x)) <= rho^T * norm(y - ystar(x))"""


def test_a_rate_for_every_T_is_found_and_bracketed():
    [proof] = mc.prove(EVERY_T)
    assert (proof.result, proof.found) == ("proved", {"rho": "1/2"}) and "with rho = 1/2" in str(proof)
    assert [it.name for it in proof.steps] == ["start", "step", "exit"]
    assert mc.verify(proof.found_claim, **QUICK)[0].outcome == "proved"
    [tightest] = mc.tighten(EVERY_T, search=12_000, max_steps=3)
    assert tightest.found == proof.found and 0.495 < tightest.find.value < 0.5


def test_results_print_and_show(refuted):
    [result] = refuted
    assert repr(refuted) == "[<Result mine: refuted>]" and "REFUTED" in str(refuted)
    assert result.counterexample.text.splitlines()[0] in str(result)
    assert "<math" in refuted._repr_html_() and "<svg" in refuted._repr_html_()
    [named] = mc.verify("claim a\n G <= 1", model=MODEL.replace("b)", "`<b>`)"), data={"a": [1], "<b>": [2]}, **QUICK)
    assert "`&lt;b&gt;`" in named._repr_html_()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mc.verify("claim a\n norm(x) <= LL2"), "unknown name"),
        (lambda: mc.verify(""), "no claim"),
        (lambda: mc.verify(7), "`text` must be"),
        (lambda: mc.verify("claim a\n \ud800"), "Unicode"),
        (lambda: mc.verify(ids=[]), "empty"),
        (lambda: mc.verify(ids=["--help"]), "unknown claim"),
        (lambda: mc.verify(TRUE, cases=-1), "--cases"),
        (lambda: mc.verify(TRUE, seed=2**70), "--seed"),
        (lambda: mc.verify(TRUE, scale=float("nan")), "`scale` is NaN"),
        (lambda: mc.verify(TRUE, data={"a": [1]}), "--model"),
        (lambda: mc.verify(file="no\0such"), "cannot be read"),
        (lambda: mc.replay({"format": 1}), "problem"),
        (lambda: mc.evaluate(), "required"),
        (lambda: mc.evaluate(model=MODEL, data=[1, 2]), "must be a DataFrame"),
        (lambda: mc.evaluate(model=MODEL, data={"a": [1, None], "b": [1, 2]}), 'row 2, column "a"'),
        (lambda: mc.evaluate(model=MODEL, data={"a": [1, 2], "b": [1]}), 'row 2, column "b"'),
    ],
)
def test_bad_input_is_an_error_that_names_the_cause(call, cause):
    with pytest.raises(mc.Error, match=cause) as caught:
        call()
    assert isinstance(caught.value, ValueError)


def test_a_message_is_the_programs_own():
    with pytest.raises(mc.Error) as caught:
        mc.verify(ids=["dansking"])
    assert str(caught.value) == program("verify", "dansking")


def test_the_command_is_installed():
    command = shutil.which("minimax-check", path=Path(sys.executable).parent)
    statuses = [subprocess.run([command, word], capture_output=True).returncode for word in ("list", "lost")]
    assert statuses == [0, 2]


def test_a_proof_gives_its_steps_and_a_refuted_one_fails_a_test():
    text = "claim mine\n norm(x)^4 <= D_X^2\n proof\n have a: norm(x)^2 <= {}\n end"
    [proof] = mc.prove(text.format("D_X"))
    assert (proof.result, proof.cites) == ("proved", [])
    assert [(it.name, it.outcome) for it in proof.steps] == [("a", "proved")]
    [result] = mc.verify(text.format("D_X / 2"), **QUICK)
    assert (result.outcome, result.steps[0].counterexample.verdict) == ("held", "violated")
    with pytest.raises(AssertionError, match="refuted +a: "):
        mc.assert_holds(text.format("D_X / 2"), **QUICK)


def test_a_model_with_no_L_says_so_and_has_only_a_measured_n():
    model = "model m\n x in ball(1, 1)\n y in simplex(2)\n f = y[g] * a * x + entropy(y)"
    data = {"a": [1, 2, -1, 0.5], "g": [1, 2, 1, 2]}
    found = mc.evaluate(model=model, data=data)
    assert "L" not in found.constants and "Assumption 2.1" in found.caveat
    size = mc.sample_size(0.2, model=model, data=data)
    assert size.n is None and size.measured["gap"] <= 0.2
