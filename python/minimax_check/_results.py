"""What the commands give back. Each field is the one of that name in the program's JSON."""

import copy
import importlib
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from html import escape
from itertools import zip_longest
from typing import Any, Generic, Literal, TypeVar

Json = dict[str, Any]
Interval = tuple[float | None, float | None]
"""An enclosure. An end that is infinite or undefined is None."""


def _frame(rows: list[Json]) -> Any:  # noqa: ANN401
    return importlib.import_module("pandas").DataFrame(rows)


@dataclass(frozen=True, repr=False)
class _Part:
    _json: Json = field(compare=False)
    _html: str = field(compare=False)

    def to_dict(self) -> Json:
        """The same object as in the program's `--json`."""
        return copy.deepcopy(self._json)

    def _rows(self) -> list[Json]:
        values = {it.name: getattr(self, it.name) for it in fields(self) if not it.name.startswith("_")}
        return [{name: it for name, it in values.items() if it is None or isinstance(it, str | int | float)}]

    def to_frame(self) -> Any:  # noqa: ANN401
        """Its numbers and words as a DataFrame of pandas, which must be installed."""
        return _frame(self._rows())

    def _headline(self) -> str:
        raise NotImplementedError

    def _details(self) -> Iterable[str | None]:
        return []

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._headline()}>"

    def __str__(self) -> str:
        lines = [f"    {line}" for text in self._details() if text for line in text.splitlines()]
        return "\n".join([self._headline(), *lines])

    def _repr_html_(self) -> str:
        blocks = "".join(f"<pre>{escape(text)}</pre>" for text in self._details() if text)
        return f"<div><p><b>{escape(self._headline())}</b></p>{self._html}{blocks}</div>"


Part = TypeVar("Part", bound=_Part)


def read(kind: type[Part], json: Json, html: str = "") -> Part:
    """Fills the fields of a result from the JSON of the program."""
    inner: dict[str, type[_Part]] = {"counterexample": Example, "best": Example, "proof": Proof, "find": Threshold}

    def value(name: str) -> object:
        found = json.get(name)
        if found is not None and name in inner:
            return read(inner[name], found, html)
        if name == "steps":
            return [read(Step, it) for it in json[name]]
        if name == "weakened":
            return [read(Weakened, it) for it in found or []]
        return tuple(json[name]) if name in ("lhs", "rhs") else found

    values: Json = {it.name: value(it.name) for it in fields(kind) if not it.name.startswith("_")}
    return kind(json, html, **values)


def _meter(ratio: float | None) -> str:
    """The largest lhs/rhs, on a scale from 0 to 1."""
    return "" if ratio is None else f'<p>lhs/rhs reached {ratio:.4g} <meter value="{ratio}"></meter></p>'


def _declared(is_declared: bool) -> str | None:
    return "The constants are declared: they were audited, and not certified." if is_declared else None


@dataclass(frozen=True, repr=False)
class Example(_Part):
    """A case, and what a claim says of it. `case` is its case file, which `replay` takes."""

    verdict: Literal["holds", "tight", "undecided", "violated", "skipped"]
    lhs: Interval
    rhs: Interval
    ratio: float | None
    link: int
    sampled: bool
    case: Json
    text: str
    latex: str

    def _headline(self) -> str:
        return f"{self.case['claim']}: {self.verdict}"

    def _details(self) -> Iterable[str | None]:
        return [self.text]


@dataclass(frozen=True, repr=False)
class Step(_Part):
    """One `have` of a proof. Unless it is proved, it was tested, and `reason` says what stands in the way."""

    name: str
    outcome: Literal["proved", "held", "refuted", "undecided"]
    relation: str
    by: str
    reason: str | None
    cases: int
    counterexample: Example | None

    def _headline(self) -> str:
        return f"{self.outcome:<9}  {self.name}: {self.relation}"

    def _details(self) -> Iterable[str | None]:
        return [self.counterexample.text if self.counterexample else None, self.reason]


def _with(found: dict[str, str] | None) -> str:
    return f" with {' and '.join(f'{name} = {value}' for name, value in found.items())}" if found else ""


def _citing(cites: list[str]) -> str:
    return f", citing {' and '.join(cites)}" if cites else ""


@dataclass(frozen=True, repr=False)
class Proof(_Part):
    """A proof that was checked exactly, or the `reason` why there is none.

    One that lists `hypotheses` needs more than the claim assumes. A `shortfall` has the `link` and the
    `parameters` at which no weights seem to exist, and the `factor` by which the right side would have to grow.
    For a claim with a `find`, `found` has the values at which it is proved, and `found_claim` its text with those.
    """

    id: str
    result: Literal["proved", "not proved", "unsupported"]
    reason: str | None
    shortfall: Json | None
    hypotheses: list[str]
    implied: list[str]
    scale: str | None
    sharper: list[str]
    text: str | None
    latex: str | None
    steps: list[Step]
    cites: list[str]
    found: dict[str, str] | None
    found_claim: str | None

    def _headline(self) -> str:
        result = f"proved only if {' and '.join(self.hypotheses)}" if self.hypotheses else self.result
        scaled = f", with each right side scaled by {self.scale}" if self.scale else ""
        return f"{self.id}: {result}{_with(self.found)}{scaled}{_citing(self.cites)}"

    def _details(self) -> Iterable[str | None]:
        if any(it.reason for it in self.steps):
            return map(str, self.steps)
        return [self.text or self.reason, *(f"sharper: {claim}" for claim in self.sharper), self.found_claim]


@dataclass(frozen=True, repr=False)
class Weakened(_Part):
    """A claim with one assumption dropped or weakened. If that is refuted, the assumption is needed."""

    assumption: str
    to: str
    outcome: Literal["proved", "held", "refuted", "undecided"]
    doubt: str | None
    text: str | None
    counterexample: Example | None

    def _headline(self) -> str:
        return f"{self.outcome:<9}  {self.assumption} → {self.to}"

    def _details(self) -> Iterable[str | None]:
        return [self.counterexample.text if self.counterexample else None, self.doubt]


@dataclass(frozen=True, repr=False)
class Result(_Part):
    """What `verify` found for one claim. One that `held` was only tested."""

    id: str
    outcome: Literal["proved", "held", "refuted", "undecided"]
    reading: str
    cases: int
    holds: int
    tight: int
    undecided: int
    violated: int
    skipped: int
    sampled: int
    max_ratio: float | None
    search_ratio: float | None
    reached: dict[str, int]
    declared_constants: bool
    unexpected: bool
    doubt: str | None
    warnings: list[str]
    counterexample: Example | None
    proof: Proof | None
    steps: list[Step]
    open: str | None
    cites: list[str]
    weakened: list[Weakened]

    def _headline(self) -> str:
        if self.outcome != "held":
            return f"{self.id}: {self.outcome}{_citing(self.cites)}"
        sizes = ", ".join(f"{name} ≤ {size}" for name, size in self.reached.items())
        sampled = f", {self.sampled} of them sampled" if self.sampled else ""
        return f"{self.id}: held on {self.holds + self.tight} cases{sampled} ({sizes})"

    def _details(self) -> Iterable[str | None]:
        example = self.counterexample.text if self.counterexample else None
        warnings = [f"warning: {it}" for it in self.warnings]
        gap = None if any(it.reason for it in self.steps) else self.open
        parts = [*map(str, self.steps), gap, *map(str, self.weakened)]
        return [example, self.doubt, *parts, *warnings, _declared(self.declared_constants)]

    def _repr_html_(self) -> str:
        ratios = [it for it in (self.max_ratio, self.search_ratio) if it is not None and not self.counterexample]
        return super()._repr_html_() + _meter(max(ratios, default=None))


@dataclass(frozen=True, repr=False)
class Threshold(_Part):
    """A bound on the unknown of a claim's `find`, from the case that refutes the most values."""

    name: str
    side: Literal["least", "greatest"]
    value: float

    def _headline(self) -> str:
        return f"{self.name} is at {'least' if self.side == 'least' else 'most'} {self.value}"


@dataclass(frozen=True, repr=False)
class Tightest(_Part):
    """The largest certified lhs/rhs that `tighten` found, and its case."""

    id: str
    evaluations: int
    ratio: float | None
    best: Example | None
    find: Threshold | None
    found: dict[str, str] | None
    warnings: list[str]
    declared_constants: bool

    def _headline(self) -> str:
        if self.find:
            return f"{self.id}: {self.find}" + (f", and it is proved{_with(self.found)}" if self.found else "")
        if self.found:
            return f"{self.id}: proved{_with(self.found)}, and refuted for no value"
        return f"{self.id}: " + ("no case had a ratio" if self.ratio is None else f"lhs/rhs reached {self.ratio}")

    def _details(self) -> Iterable[str | None]:
        best = self.best.text if self.best else None
        return [best, *(f"warning: {it}" for it in self.warnings), _declared(self.declared_constants)]

    def _repr_html_(self) -> str:
        return super()._repr_html_() + _meter(self.ratio)


@dataclass(frozen=True, repr=False)
class Evaluation(_Part):
    """The constants of a problem, and enclosures of its quantities at the input `x`."""

    constants: dict[str, float]
    declared_constants: bool
    accurate: bool
    population: Json | None
    empirical: Json | None
    regularized: Json | None
    rows: int | None
    caveat: str | None

    def _headline(self) -> str:
        return ", ".join(f"{name} = {value:.12g}" for name, value in self.constants.items())

    def _details(self) -> Iterable[str | None]:
        views = {"population": self.population, "empirical": self.empirical, "regularized": self.regularized}
        lines = [f"{view} {name}: {value}" for view, values in views.items() for name, value in (values or {}).items()]
        missed = None if self.accurate else "warning: a solve missed its accuracy goal"
        rows = None if self.rows is None else f"rows read: {self.rows}"
        return ["\n".join(lines), rows, self.caveat, missed, _declared(self.declared_constants)]


@dataclass(frozen=True, repr=False)
class Rate(_Part):
    """One quantity against one variable. On a model each value is a mean within its standard error."""

    id: str
    quantity: str
    instance: str
    variable: str
    points: list[Json]
    slope: float | None
    expected_slope: float
    paper_slope: float
    source: str
    bound: list[float]
    stationarity: list[Json] | None
    slack: Json | None
    declared_constants: bool

    def _rows(self) -> list[Json]:
        rows = [{"id": self.id, "variable": self.variable, "at": it["at"]} for it in self.points]
        for row, point, bound in zip_longest(rows, self.points, self.bound):
            row.update(low=point["value"][0], high=point["value"][1], bound=bound)
        for row, near in zip(rows, self.stationarity or [], strict=False):
            row.update(stationarity=near["end"])
        return rows

    def _headline(self) -> str:
        slope = "no slope" if self.slope is None else f"slope {self.slope:.3f}"
        return f"{self.id}: {self.quantity} against {self.variable} has {slope}; {self.source} has {self.paper_slope}"

    def _details(self) -> Iterable[str | None]:
        return [self.instance, _declared(self.declared_constants)]


@dataclass(frozen=True, repr=False)
class SampleSize(_Part):
    """The n that a theorem guarantees. On data, `measured` has the `n`, `gap` and `standard_error` of resampling.

    `n` is None on a model to which the theorem does not apply.
    """

    n: int | float | None
    theorem: str
    measured: Json | None
    declared_constants: bool

    def _rows(self) -> list[Json]:
        measured = {f"measured_{name}": it for name, it in (self.measured or {}).items() if name != "slack"}
        return [{"n": self.n, "theorem": self.theorem, **measured}]

    def _headline(self) -> str:
        measured = f"; measured, which is no bound: n = {self.measured['n']}" if self.measured else ""
        own = "no n" if self.n is None else f"n = {self.n}"
        return f"{own} by Theorem {self.theorem}{measured}"

    def _details(self) -> Iterable[str | None]:
        return [_declared(self.declared_constants)]


class Results(list[Part], Generic[Part]):
    """One result for each claim or study. It prints as the program does."""

    def __init__(self, parts: Iterable[Part], json: Json, text: str) -> None:
        super().__init__(parts)
        self._json = json
        self._text = text

    def to_dict(self) -> Json:
        """The program's `--json`."""
        return copy.deepcopy(self._json)

    def to_frame(self) -> Any:  # noqa: ANN401
        """A DataFrame of pandas, which must be installed. It has a row for each claim, or each point of a study."""
        return _frame([row for part in self for row in part._rows()])

    def __str__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return "".join(part._repr_html_() for part in self)


class Report(Results[Result]):
    """The results of a report, with the path of its `page` and its `studies`."""

    def __init__(self, results: Results[Result], studies: list[Rate]) -> None:
        super().__init__(results, results._json, results._text)
        self.page: str = self._json["page"]
        self.studies = studies

    def _repr_html_(self) -> str:
        return "".join(part._repr_html_() for part in [*self, *self.studies])
