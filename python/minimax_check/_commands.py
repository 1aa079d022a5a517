"""The program's commands as functions. Their keywords are its options."""

import warnings
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from ._call import Call, Columns, Error, Path, Progress
from ._results import Evaluation, Example, Part, Proof, Rate, Report, Result, Results, SampleSize, Tightest, read

Ids = str | Iterable[str] | None
Case = Mapping[str, Any] | Example | Path
Scale = float | Fraction | str | None


def _results(kind: type[Part], call: Call, progress: Progress) -> Results[Part]:
    answer = call.run(progress)
    claims = answer.json["claims"]
    pages = answer.html or [""] * len(claims)
    return Results((read(kind, *it) for it in zip(claims, pages, strict=True)), answer.json, answer.text)


def verify(
    text: Path | None = None,
    *,
    ids: Ids = None,
    file: Path | None = None,
    model: Path | None = None,
    data: Columns | Path | None = None,
    problem: Case | None = None,
    cases: int | None = None,
    search: int | None = None,
    scale: Scale = None,
    link: int | None = None,
    max_n: int | None = None,
    max_dim: int | None = None,
    max_steps: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    save: Path | None = None,
    hypotheses: bool = False,
    progress: Progress = None,
) -> Results[Result]:
    """Checks claims on random cases and by search, shrinks what it refutes, and tries a short proof.

    Args:
        text: Claims in the language. With neither this nor `file`, they are the paper's.
        ids: The claims to take. By default all are.
        file: A file of claims.
        model: The text of a model, or its file. A string of one line is a file.
        data: Replaces the data of the model: a DataFrame, a dict of arrays, or a CSV file.
        problem: A case whose problem is kept, so that only the inputs vary.
        cases: The random cases for each claim.
        search: The evaluations of search for each claim, or 0 for none.
        scale: Multiplies every right side.
        link: Looks at this link of a chain only, counting from 1.
        max_n: The largest generated dataset.
        max_dim: The largest generated dimension.
        max_steps: The most steps of an algorithm.
        seed: Of all random choices. It is 0 by default.
        threads: How many to use, which changes no result.
        save: A folder for the cases that are found.
        hypotheses: Whether to drop or weaken each assumption in turn too. A result's `weakened` has the outcomes.
        progress: Whether to draw a bar, or a function that hears of the share that is done. By default a long run
            draws one on a terminal and in a notebook.

    Raises:
        Error: If the input cannot be used.
    """
    sizes = {"max_n": max_n, "max_dim": max_dim, "max_steps": max_steps}
    options = {"cases": cases, "search": search, "scale": scale, "link": link, "seed": seed, "threads": threads}
    call = Call("verify", {**options, **sizes, "save": save})
    if hypotheses:
        call.flags.append("--hypotheses")
    call.claims(text, file, ids)
    call.model(model, data)
    call.option("problem", call.case("problem", problem))
    results = _results(Result, call, progress)
    for name in results._json["passed_over"]:
        warnings.warn(f"`{name}` was passed over: it has a `find`, which is for `tighten`", stacklevel=2)
    return results


def assert_holds(text: Path | None = None, **options: Any) -> Results[Result]:  # noqa: ANN401
    """For a test: `verify`, with the same keywords, where every claim must be proved or hold.

    Raises:
        AssertionError: With the counterexample of a refuted claim or step, or the reason why one is undecided.
        Error: If the input cannot be used, or a claim has a `find` and so cannot be tested.
    """
    __tracebackhide__ = True
    results = verify(text, **options)
    if names := results._json["passed_over"]:
        raise Error(f"claim `{names[0]}` has a `find`, so it cannot be tested: give the unknown a value with `let`")
    if failures := [result for result in results if result.outcome not in ("proved", "held") or result.unexpected]:
        raise AssertionError("\n".join(map(str, failures)))
    return results


def tighten(
    text: Path | None = None,
    *,
    ids: Ids = None,
    file: Path | None = None,
    model: Path | None = None,
    data: Columns | Path | None = None,
    problem: Case | None = None,
    search: int | None = None,
    link: int | None = None,
    max_n: int | None = None,
    max_dim: int | None = None,
    max_steps: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    save: Path | None = None,
    progress: Progress = None,
) -> Results[Tightest]:
    """Searches for the largest lhs/rhs, or for the sharp value of a `find`. The keywords are those of `verify`."""
    sizes = {"max_n": max_n, "max_dim": max_dim, "max_steps": max_steps}
    call = Call("tighten", {"search": search, "link": link, "seed": seed, "threads": threads, "save": save, **sizes})
    call.claims(text, file, ids)
    call.model(model, data)
    call.option("problem", call.case("problem", problem))
    return _results(Tightest, call, progress)


def prove(
    text: Path | None = None,
    *,
    ids: Ids = None,
    file: Path | None = None,
    scale: Scale = None,
    check: Path | None = None,
    seed: int | None = None,
    threads: int | None = None,
    save: Path | None = None,
    progress: Progress = None,
) -> Results[Proof]:
    """Proves claims for every dimension, set, objective and parameter, by an identity that is checked exactly.

    `check` is a proof that was saved, to be checked again. The other keywords are those of `verify`.
    """
    call = Call("prove", {"scale": scale, "check": check, "seed": seed, "threads": threads, "save": save})
    call.claims(text, file, ids)
    return _results(Proof, call, progress)


def replay(
    case: Case,
    id: str | None = None,
    *,
    text: Path | None = None,
    file: Path | None = None,
    scale: Scale = None,
    link: int | None = None,
    shrink: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    save: Path | None = None,
    progress: Progress = None,
) -> Example:
    """The verdict on one case, which is a dict, an `Example` or a case file.

    The claim is the one that the case was saved for, unless `id`, `text` or `file` gives another. With `shrink`, a
    violation is made simpler. The other keywords are those of `verify`.
    """
    call = Call("replay", {"scale": scale, "link": link, "seed": seed, "threads": threads, "save": save})
    call.flags += ["--shrink"] if shrink else []
    call.words += filter(None, [call.case("case", case)])
    call.claims(text, file, id)
    answer = call.run(progress)
    return read(Example, answer.json, answer.html[0])


def evaluate(
    case: Case | None = None,
    *,
    model: Path | None = None,
    data: Columns | Path | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Evaluation:
    """The constants of a case or a model, and Φ, y*, ∇Φ, the prox and the envelope at the case's input `x`.

    With both, the inputs of the case are taken on the model.
    """
    call = Call("eval", {"threads": threads})
    call.model(model, data)
    call.words += filter(None, [call.case("case", case)])
    return read(Evaluation, call.run(progress).json)


def rates(
    ids: Ids = None,
    *,
    model: Path | None = None,
    data: Columns | Path | None = None,
    seed: int | None = None,
    threads: int | None = None,
    save: Path | None = None,
    progress: Progress = None,
) -> Results[Rate]:
    """How quantities scale: the paper's studies, or the gap on the rows of a model. A notebook shows their plots."""
    call = Call("rates", {"seed": seed, "threads": threads, "save": save})
    call.claims(None, None, ids)
    call.model(model, data)
    answer = call.run(progress)
    studies = zip(answer.json["studies"], answer.html, strict=True)
    return Results((read(Rate, *it) for it in studies), answer.json, answer.text)


def sample_size(
    epsilon: float | Fraction,
    *,
    model: Path | None = None,
    data: Columns | Path | None = None,
    dim: int | None = None,
    L: float | None = None,  # noqa: N803
    mu: float | None = None,
    G: float | None = None,  # noqa: N803
    D_X: float | None = None,  # noqa: N803
    D_Y: float | None = None,  # noqa: N803
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> SampleSize:
    """The n that Theorem 3.1 or 3.2 guarantees for a model or for constants, and on data the n that is measured."""
    constants = {"dim": dim, "L": L, "mu": mu, "G": G, "D_X": D_X, "D_Y": D_Y}
    call = Call("sample-size", {"epsilon": epsilon, **constants, "seed": seed, "threads": threads})
    call.model(model, data)
    return read(SampleSize, call.run(progress).json)


def report(
    text: Path | None = None,
    *,
    out: Path,
    ids: Ids = None,
    file: Path | None = None,
    model: Path | None = None,
    data: Columns | Path | None = None,
    problem: Case | None = None,
    progress: Progress = None,
    **options: Any,  # noqa: ANN401
) -> Report:
    """Writes verdicts, counterexamples and rates to index.html in the folder `out`.

    The other keywords are those of `verify`, but for `save` and `hypotheses`.
    """
    call = Call("report", {"out": out, **options})
    call.claims(text, file, ids)
    call.model(model, data)
    call.option("problem", call.case("problem", problem))
    answer = call.run(progress)
    pages = iter(answer.html)
    results = [read(Result, it, next(pages)) for it in answer.json["claims"]]
    studies = [read(Rate, it, next(pages)) for it in answer.json["studies"]]
    return Report(Results(results, answer.json, answer.text), studies)
