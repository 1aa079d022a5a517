#!/usr/bin/env python3
"""Checks a proof file of format 2, as docs/proof-files.md specifies it.

Usage: python3 check_proof.py FILE

It prints what was checked and what was taken on trust. The exit status is 0 if the proof is
right, and 1 if not. It needs the standard library alone.
"""

from __future__ import annotations

import json
import math
import re
import sys
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any

Json = Any
POLYA, POLYA_TERMS, EXPONENT = 48, 20_000, 127


class Wrong(Exception):
    """The file proves nothing."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise Wrong(message)


# 1. Polynomials. A monomial is a sorted tuple of names. The name "√2" squares to 2.

Monomial = tuple[str, ...]
Polynomial = frozenset[tuple[Monomial, Fraction]]


def gather(terms: list[tuple[Monomial, Fraction]]) -> Polynomial:
    sums: dict[Monomial, Fraction] = {}
    for names, number in terms:
        for root in {name for name in names if name[0] == "√"}:
            pairs, odd = divmod(names.count(root), 2)
            number *= int(root[1:]) ** pairs
            names = tuple(name for name in names if name != root) + (root,) * odd
        names = tuple(sorted(names))
        sums[names] = sums.get(names, 0) + number
    return frozenset(term for term in sums.items() if term[1])


def product(factors: list[Polynomial]) -> Polynomial:
    result = gather([((), Fraction(1))])
    for factor in factors:
        result = gather([(m + n, a * b) for m, a in result for n, b in factor])
    return result


def sign_of_number(number: Polynomial) -> int:
    """a + b√p has the sign of a if a² > pb², and else that of b."""
    root = next((names[0] for names, _ in number if names), None)
    if root is None:
        return sum(1 if value > 0 else -1 for _, value in number)
    a = gather([term for term in number if root not in term[0]])
    b = gather([(tuple(n for n in m if n != root), c) for m, c in number if root in m])
    excess = gather([*product([a, a]), *((m, -int(root[1:]) * c) for m, c in product([b, b]))])
    return sign_of_number(a if sign_of_number(excess) > 0 else b)


def sign_of_coefficients(polynomial: Polynomial) -> int:
    """Its sign where all names are positive, or 0 if that is not shown."""
    names = {name for monomial, _ in polynomial for name in monomial if name[0] != "√"}
    polya = [gather([((), Fraction(1)), ((name,), Fraction(1))]) for name in names]
    for _ in range(POLYA):
        numbers: dict[Monomial, list[tuple[Monomial, Fraction]]] = {}
        for monomial, number in polynomial:
            roots = tuple(name for name in monomial if name not in names)
            numbers.setdefault(tuple(n for n in monomial if n in names), []).append((roots, number))
        signs = {sign_of_number(frozenset(terms)) for terms in numbers.values()}
        if len(signs) < 2 or len(polynomial) > POLYA_TERMS:
            return signs.pop() if len(signs) == 1 else 0
        polynomial = product([polynomial, *polya])
    return 0


# 2. Rational functions, kept in factors.


@dataclass(frozen=True)
class Rational:
    number: Fraction
    above: tuple[Polynomial, ...] = ()
    below: tuple[Polynomial, ...] = ()

    @staticmethod
    def of(polynomial: Polynomial) -> Rational:
        if not polynomial:
            return ZERO
        names, first = min(polynomial)
        if len(polynomial) == 1:
            return Rational(first, tuple(gather([((name,), Fraction(1))]) for name in names))
        return Rational(first, (frozenset((m, c / first) for m, c in polynomial),))

    def __mul__(self, other: Rational | int) -> Rational:
        other = other if isinstance(other, Rational) else Rational(Fraction(other))
        number = self.number * other.number
        return Rational(number, self.above + other.above, self.below + other.below) if number else ZERO

    def __truediv__(self, other: Rational) -> Rational:
        require(other.number, "a formula divides by 0")
        return self * Rational(1 / other.number, other.below, other.above)

    def __add__(self, other: Rational) -> Rational:
        if not self.number or not other.number:
            return self if self.number else other
        below = Counter(self.below) | Counter(other.below)
        terms = []
        for it in (self, other):
            top = product([*it.above, *(below - Counter(it.below)).elements()])
            terms += [(monomial, it.number * number) for monomial, number in top]
        return Rational.of(gather(terms)) * Rational(Fraction(1), (), tuple(below.elements()))

    def __sub__(self, other: Rational) -> Rational:
        return self + other * -1

    def names(self) -> set[str]:
        return {name for it in self.above + self.below for monomial, _ in it for name in monomial}

    def substitute(self, name: str, value: Rational) -> Rational:
        def at(polynomial: Polynomial) -> Rational:
            total = ZERO
            for monomial, number in polynomial:
                rest = gather([(tuple(it for it in monomial if it != name), number)])
                total += math.prod([value] * monomial.count(name), start=Rational.of(rest))
            return total

        if name not in self.names():
            return self
        top = math.prod(map(at, self.above), start=Rational(self.number))
        return top / math.prod(map(at, self.below), start=ONE)


ZERO, ONE, HALF = Rational(Fraction(0)), Rational(Fraction(1)), Rational(Fraction(1, 2))


def variable(name: str) -> Rational:
    return Rational.of(gather([((name,), Fraction(1))]))


def parse(text: str, names: dict[str, Rational]) -> Rational:
    tokens = [*re.findall(r"sqrt\((?:2|3|5|7|11|13)\)|[-+*/^()]|[^-+*/^()\s]+", text), ""][::-1]

    def factor() -> Rational:
        token = tokens.pop()
        if token == "-":
            return factor() * -1
        if token == "(":
            value = total()
            require(tokens.pop() == ")", f"a bracket is open in `{text}`")
        elif token.startswith("sqrt("):
            value = variable("√" + token[5:-1])
        else:
            value = Rational(Fraction(int(token))) if token.isdigit() else names[token]
        if tokens[-1] == "^":
            exponent = int(tokens.pop() and tokens.pop())
            require(0 <= exponent <= EXPONENT, f"an exponent is too large in `{text}`")
            return math.prod([value] * exponent, start=ONE)
        return value

    def term() -> Rational:
        value = factor()
        while tokens[-1] in ("*", "/"):
            value = value * factor() if tokens.pop() == "*" else value / factor()
        return value

    def total() -> Rational:
        value = term()
        while tokens[-1] in ("+", "-"):
            value = value + term() if tokens.pop() == "+" else value - term()
        return value

    value = total()
    require(tokens == [""], f"`{text}` is no formula")
    return value


# 3. The region of the parameters, and signs on it.


@dataclass(frozen=True)
class Range:
    name: str
    ends: tuple[str, str | None]
    closed: tuple[bool, bool]

    def with_end(self, upper: bool, value: str | None, closed: bool) -> Range:
        ends = (self.ends[0], value) if upper else (str(value), self.ends[1])
        return Range(self.name, ends, (self.closed[0], closed) if upper else (closed, self.closed[1]))


class Region:
    def __init__(self, ranges: list[Range]) -> None:
        self.names: dict[str, Rational] = {}
        self.ends: dict[str, tuple[Rational, Rational | None, tuple[bool, bool]]] = {}
        self.fixed: list[Range] = []
        for it in ranges:
            require(it.name not in self.names and it.name[0] != "√", f"`{it.name}` is taken")
            low = parse(it.ends[0], self.names)
            high = None if it.ends[1] is None else parse(it.ends[1], self.names)
            if high is not None and not (high - low).number:
                self.names[it.name] = low
                self.fixed.append(it)
            else:
                self.names[it.name] = variable(it.name)
                self.ends[it.name] = (low, high, it.closed)
        self.strict_sign = cache(self.sign_on_faces)

    def sign_on_faces(self, value: Rational, closed: bool, count: int | None = None) -> int:
        """The sign on the inside, and on each closed end if asked. 0 if it is not shown."""
        names = list(self.ends)[:count]
        while names and names[-1] not in value.names():
            names.pop()
        if not names:
            signs = map(sign_of_coefficients, value.above + value.below)
            return math.prod(signs, start=(value.number > 0) - (value.number < 0))
        name = names.pop()
        (low, high, is_closed), odds = self.ends[name], variable(name)
        places = [low + odds if high is None else (low + high * odds) / (ONE + odds)]
        places += [end for end, has in zip((low, high), is_closed, strict=True) if end and has and closed]
        each = {self.strict_sign(value.substitute(name, it), closed, len(names)) for it in places}
        return each.pop() if len(each) == 1 else 0

    def is_nonnegative(self, value: Rational) -> bool:
        odd = [it for it, count in Counter(value.above + value.below).items() if count % 2]
        signs = [self.strict_sign(Rational.of(it), False) for it in odd]
        return all(signs) and value.number * math.prod(signs) >= 0

    def has_no_pole(self, value: Rational) -> bool:
        return all(self.strict_sign(Rational.of(it), True) for it in value.below)


# 4. Vectors are sums of symbols, and forms are sums of values and of inner products of symbols.

Symbol = tuple[str, str]  # its space, and its name
Sum = dict[Any, Rational]
Site = tuple[str, str, str]  # a function, a point of X and a point of Y


def add(*terms: tuple[Rational | int, Sum]) -> Sum:
    total: Sum = {}
    for times, each in terms:
        for key, value in each.items():
            total[key] = total.get(key, ZERO) + value * times
    return {key: value for key, value in total.items() if value.number}


def minus(a: Sum, b: Sum) -> Sum:
    return add((1, a), (-1, b))


def dot(a: Sum, b: Sum) -> Sum:
    pairs = [(s, t) for s in a for t in b if s[0] == t[0]]
    return add(*((a[s], {(min(s, t), max(s, t)): b[t]}) for s, t in pairs))


def square(a: Sum) -> Sum:
    return dot(a, a)


def constant(name: str) -> Sum:
    """The square of a constant, which is a vector in a space of its own."""
    return square({(name, name): ONE})


def site_name(site: Site) -> str:
    return f"{site[0]}({site[1]}, {site[2]})"


class Setting:
    def __init__(self, spelt: Json, region: Region, names: dict[str, Rational]) -> None:
        self.spelt, self.region = spelt, region
        self.operator = spelt.get("operator")
        self.population = "V" if self.operator else "F"
        self.signs = {"x": 1, "y": 1 if self.operator else -1}  # of each slope in V
        self.number = cache(lambda text: parse(text, names))
        self.samples = {it["name"]: it["samples"] for it in spelt["functions"]}
        self.pools = {it["name"]: it["of"] for it in spelt["functions"] if "of" in it}
        require(not self.pools.keys() & self.pools.values(), "a dataset is drawn from a dataset")
        self.vectors = {it["name"]: it for it in spelt["vectors"]}
        self.points = {it["name"]: (side, it["vector"]) for side in "xy" for it in spelt[side]["points"]}
        xs, ys = ([it["name"] for it in spelt[side]["points"]] for side in "xy")
        sites = [(f, x, y) for f in self.samples for x in xs for y in ys]
        self.sites = {site_name(it): it for it in sites}
        self.slopes = {self.slope_symbol(side, it): it for side in "xy" for it in sites}
        own = [(it["space"], it["name"]) for it in spelt["vectors"]] + list(self.slopes)
        own += [("lengths", it["name"]) for it in spelt["lengths"]]
        counts = len({it[1] for it in own}), len(self.points), len(self.slopes), len(self.samples)
        expected = len(own), len(xs + ys), 2 * len(sites), len(spelt["functions"])
        require(counts == expected, "two things have one name")
        constants = ["1", "G", "σ", "√D_X", "√D_Y", "diam_X", "diam_Y"]
        self.symbols = {it: (it, it) for it in constants} | {it[1]: it for it in own}
        self.sources = cache(self.find_sources)
        for name, (side, _) in self.points.items():
            require(all(it[0] == side for it in self.point(name)), f"{name} is of two spaces")
        for symbol in own:
            self.sources(symbol)

    def slope_symbol(self, side: str, site: Site) -> Symbol:
        if self.operator:
            return (side, f"{site_name(site)}.{side}")
        return (side, {"x": "∇ₓ", "y": "∇ᵧ"}[side] + site_name(site))

    def vector(self, coefficients: Json) -> Sum:
        return add(*((self.number(it), {self.symbols[name]: ONE}) for name, it in coefficients.items()))

    def point(self, name: str) -> Sum:
        return self.vector(self.points[name][1])

    def form(self, terms: Json) -> Sum:
        def plain(term: Json) -> Sum:
            if "value" in term:
                return {(term["value"],) if term["value"] in self.spelt["numbers"] else self.sites[term["value"]]: ONE}
            a, b = [term["square"]] * 2 if "square" in term else term["dot"]
            return dot(self.vector(a), self.vector(b))

        return add(*((self.number(it["times"]), plain(it)) for it in terms))

    def find_sources(self, symbol: Symbol) -> frozenset[str]:
        """The random functions that it may depend on. A circle of definitions never ends."""
        entry = self.vectors.get(symbol[1], {}) if self.symbols[symbol[1]] == symbol else {}
        functions = list(entry.get("objective", {}).get("parts", []))
        vectors = [self.vector(entry.get("of", {}))]
        if entry.get("origin") == "resolvent":
            vectors += [self.vector(self.vectors[it]["of"]) for it in entry["at"]]
        require(all(it[0] == symbol[0] for it in vectors[0]), f"{symbol[1]} is of another space")
        if symbol in self.slopes:
            functions, vectors = [self.slopes[symbol][0]], list(map(self.point, self.slopes[symbol][1:]))
        elif entry.get("origin") in ("maximizer", "minimizer"):
            vectors.append(self.point(entry["at"][symbol[0] == "x"]))
        functions += [self.pools[it] for it in functions if it in self.pools]
        sources = {it for it in functions if self.samples[it] is not None} | set(entry.get("random", []))
        sources.update(*(self.sources(it) for vector in vectors for it in vector))
        return frozenset() if entry.get("origin") == "mean" else frozenset(sources)

    def is_isotropic(self, side: str) -> bool:
        greatest = self.number(self.spelt["y"]["curvature"][1])
        return side == "y" and not (greatest + self.number(self.spelt["L"])).number

    def is_zero(self, site: Site) -> bool:
        return site[0] == self.population and all(self.vectors.get(it, {}).get("origin") == "zero" for it in site[1:])

    def is_top(self, site: Site) -> bool:
        entry = self.vectors.get(site[2], {})
        top = {"origin": "maximizer", "objective": {"parts": {site[0]: "1"}, "nu": "0"}, "at": list(site[1:])}
        return all(entry.get(key) == value for key, value in top.items())

    def slope(self, side: str, site: Site) -> Sum:
        if self.is_zero(site):
            return {}
        if self.is_isotropic(side):
            first = (site[0], site[1], self.spelt["y"]["points"][0]["name"])
            step = minus(self.point(site[2]), self.point(first[2]))
            return add((1, {self.slope_symbol(side, first): ONE}), (self.number(self.spelt["L"]) * -1, step))
        solution = self.vectors.get(site[1 + (side == "y")], {})
        parts = solution.get("objective", {}).get("parts", {})
        if self.spelt[side]["whole"] and sorted(parts)[-1:] == [site[0]] and solution["at"] == list(site[1:]):
            weight = ONE / self.number(parts[site[0]])
            require(self.region.has_no_pole(weight), "the last part of an objective may vanish")
            return add((weight * -1, self.residual(solution, sorted(parts)[:-1])))
        return {self.slope_symbol(side, site): ONE}

    def residual(self, solution: Json, functions: list[str]) -> Sum:
        """The gradient of what a solution optimises, with these parts of its objective."""
        side, objective, (x, y) = solution["space"], solution["objective"], solution["at"]
        own, partner = self.point([x, y][side == "y"]), self.vectors.get([y, x][side == "y"], {})
        origins = {"x": {"minimizer": None, "saddle": "saddle", "prox": "maximizer"}}
        needed = (origins.get(side, {"maximizer": None, "saddle": "saddle"}) | {"resolvent": "resolvent"})[
            solution["origin"]
        ]
        given = [partner.get(key) for key in ("origin", "objective", "at")]
        is_tied = own == {(side, solution["name"]): ONE} and needed in (None, given[0])
        require(is_tied and (not needed or given[1:] == [objective, [x, y]]), "a solution is misplaced")
        terms = [(self.number(objective["parts"][f]), self.slope(side, (f, x, y))) for f in functions]
        if side == "y":
            terms.append((self.number(objective["nu"]) * -1, own))
        if solution["origin"] in ("prox", "resolvent"):
            terms.append(
                (ONE / self.number(solution["lambda"]) * self.signs[side], minus(own, self.vector(solution["of"])))
            )
        return add(*terms)

    # 5. The rules. Each gives a form that is nonnegative, or 0 for an equation.

    def between(self, law: str, start: Site, end: Site) -> Sum:
        require(start[0] == end[0], "the sites are of two functions")
        d = {s: minus(self.point(end[k]), self.point(start[k])) for s, k in (("x", 1), ("y", 2))}
        g = {s: self.slope(s, start) for s in "xy"}
        change = {s: minus(self.slope(s, end), g[s]) for s in "xy"}
        curvature = {s: list(map(self.number, self.spelt[s]["curvature"])) for s in "xy"}
        rise = minus({end: ONE}, {start: ONE})
        if law in ("greatest", "lojasiewicz", "drift"):
            return self.climb(law, start, end)
        if self.operator and law != "joint-lipschitz":
            return self.of_operator(law, start, end, add((1, d["x"]), (1, d["y"])))
        if law == "corner":
            tangents = add((1, dot(g["x"], d["x"])), (1, dot(self.slope("y", end), d["y"])))
            bends = add((curvature["y"][1], square(d["y"])), (curvature["x"][0] * -1, square(d["x"])))
            return add((1, rise), (-1, tangents), (HALF, bends))
        if law.startswith("joint-"):
            sides, bound = "xy", self.number(self.spelt["ell"])
            a, b = bound * -1, bound
        else:
            sides = "x" * (start[1] != end[1]) + "y" * (start[2] != end[2])
            require(len(sides) == 1, "the sites must differ in one point")
            bound, (a, b) = self.block(law[-1] + sides), curvature[sides]
        step, moved, slope = (add(*((1, it[s]) for s in sides)) for it in (d, change, g))
        lower = add((1, rise), (-1, dot(slope, step)), (a * HALF * -1, square(step)))
        match law:
            case "lower" | "joint-lower":
                return lower
            case "upper" | "joint-upper":
                return add(((b - a) * HALF, square(step)), (-1, lower))
            case "lipschitz-x" | "lipschitz-y" | "joint-lipschitz":
                return add((bound * bound, square(step)), (-1, square(change.get(law[-2:].strip("-"), moved))))
            case "cocoercive":
                return dot(add((1, moved), (a * -1, step)), add((b, step), (-1, moved)))
            case "interpolation" | "joint-interpolation":
                require(all(self.spelt[s]["whole"] for s in sides), "it needs a whole space")
                return add(((b - a) * 2, lower), (-1, square(add((1, moved), (a * -1, step)))))
        raise Wrong(f"there is no law `{law}`")

    def block(self, sides: str) -> Rational:
        return self.number(self.spelt.get("blocks", [self.spelt["L"]] * 3)[sides.count("y")])

    def climb(self, law: str, start: Site, end: Site) -> Sum:
        require(start[1] == end[1] and not self.operator, "the sites must share their x, and have values")
        require(law == "lojasiewicz" or self.is_top(end), f"{end[2]} is no maximiser there")
        rise = minus({end: ONE}, {start: ONE})
        if law == "greatest":
            return rise
        require(start[0] == "F" and self.samples["F"] is None, "only the population is PL")
        mu = self.number(self.spelt["lojasiewicz"])
        if law == "lojasiewicz":
            return add((1, square(self.slope("y", start))), (mu * -2, rise))
        require(self.spelt["x"]["whole"], "it needs a whole space")
        change = minus(self.slope("x", end), self.slope("x", start))
        return add((self.block("xy") * self.block("xy") * 2, rise), (mu * -1, square(change)))

    def of_operator(self, law: str, start: Site, end: Site, step: Sum) -> Sum:
        change = add(*((sign, self.slope(s, at)) for s in "xy" for sign, at in ((1, end), (-1, start))))
        if law == "monotone" and self.operator["monotone"]:
            return dot(change, step)
        if law == "cocoercive-field" and self.operator["cocoercive"]:
            return add((self.number(self.spelt["ell"]), dot(change, step)), (-1, square(change)))
        require(law == "weak-minty" and self.operator["rho"] and self.is_zero(start), f"`{law}` does not apply")
        return add((1, dot(change, step)), (self.number(self.operator["rho"]), square(change)))

    def sampled(self, it: Json) -> Sum:
        f, x, y = site = self.sites[it["at"]]
        others = [*self.point(x), *self.point(y), self.symbols[it.get("against", "1")]]
        is_fresh = self.samples[f] is not None and all(f not in self.sources(s) for s in others)
        require(is_fresh and self.samples[self.population] is None, f"{f} is not fresh at {it['at']}")
        require(it["rule"] != "noise" or f not in self.pools, "σ says nothing of a dataset")
        pool = (self.pools.get(f, self.population), x, y)
        gradient, mean = (add(*((1, self.slope(s, at)) for s in "xy")) for at in (site, pool))
        variance = add((self.number(self.samples[f]), square(minus(gradient, mean))))
        return {
            "unbiased-value": minus({site: ONE}, {pool: ONE}),
            "unbiased-gradient": dot(minus(gradient, mean), {others[-1]: ONE}),
            "variance": add((1, constant("G")), (-1, square(mean)), (-1, variance)),
            "noise": minus(constant("σ"), variance),
        }[it["rule"]]

    def inequality(self, it: Json) -> Sum:
        require(not self.operator or it["rule"] not in ("rise", "unbiased-value"), "an operator has no values")
        match it["rule"]:
            case "between":
                return self.between(it["law"], self.sites[it["from"]], self.sites[it["to"]])
            case "rise":
                start, end, theta = self.sites[it["from"]], self.sites[it["to"]], self.number(it["theta"])
                is_positive = self.region.is_nonnegative(theta) and self.region.has_no_pole(ONE / theta)
                require(is_positive and start[0] == end[0], "a rise needs one function, and θ > 0")
                step = add(*((s, self.point(at[k])) for s, at in ((1, end), (-1, start)) for k in (1, 2)))
                rise = minus({end: ONE}, {start: ONE})
                return add((theta * HALF, constant("G")), (HALF / theta, square(step)), (-1, rise))
            case "stationary":
                solution = self.vectors[it["solution"]]
                require(self.spelt[solution["space"]]["whole"], "it needs a whole space")
                gradient = self.residual(solution, list(solution["objective"]["parts"]))
                return dot(gradient, self.vector({it["against"]: str(-self.signs[solution["space"]])}))
            case "optimal":
                solution, own = self.vectors[it["solution"]], self.vector({it["solution"]: "1"})
                require(self.points[it["against"]][0] == solution["space"], "it is of another set")
                if solution["origin"] == "projection":
                    normal = minus(self.vector(solution["of"]), own)
                else:
                    gradient = self.residual(solution, list(solution["objective"]["parts"]))
                    normal = add((-self.signs[solution["space"]], gradient))
                return dot(normal, minus(own, self.point(it["against"])))
            case "gradient":
                slopes = ((-1, square(self.slope(s, self.sites[it["at"]]))) for s in "xy")
                return add((1, constant("G")), *slopes)
            case "radius":
                side = self.points[it["point"]][0].upper()
                return minus(constant(f"√D_{side}"), square(self.point(it["point"])))
            case "diameter":
                (side,) = {self.points[it[end]][0].upper() for end in ("from", "to")}
                step = minus(self.point(it["to"]), self.point(it["from"]))
                return minus(constant(f"diam_{side}"), square(step))
            case "given":
                return self.form(dict(enumerate(self.spelt["givens"]))[it["index"]]["form"])
            case "length":
                (length,) = [entry for entry in self.spelt["lengths"] if entry["name"] == it["of"]]
                return minus(self.form(length["square"]), square(self.vector({it["of"]: "1"})))
            case "mean":
                mean, other = self.vectors[it["of"]], self.symbols[it["against"]]
                require(mean["origin"] == "mean" and not self.sources(other), "it is no mean, or random")
                return dot(minus(self.vector(mean["of"]), self.vector({it["of"]: "1"})), {other: ONE})
        return self.sampled(it)

    def is_equation(self, it: Json) -> bool:
        given = it["rule"] == "given" and self.spelt["givens"][it["index"]]["equation"]
        return given or it["rule"] in ("unbiased-value", "unbiased-gradient", "mean", "stationary")

    def is_blind(self, side: str, forms: list[Sum]) -> bool:
        """Whether only the part of a player's gradients along its set matters."""
        points = [self.point(name) for name, (of, _) in self.points.items() if of == side]
        for slope in (it for it in self.slopes if it[0] == side):
            rows = [{key[key[0] == slope]: c for key, c in it.items() if slope in key} for it in forms]
            is_across = any(sum(row.values(), ZERO).number for row in rows)
            is_off = any({symbol: ONE} not in points for row in rows for symbol in row)
            if is_across or is_off or any(slope in point for point in points):
                return False
        return True


# 6. The check of one case, and of the division into cases.


def show(terms: Json) -> str:
    def times(coefficient: str, what: str) -> str:
        factor = f"({coefficient})" if " " in coefficient or "/" in coefficient else coefficient
        return {"1": what, "-1": f"-{what}"}.get(coefficient, f"{factor}·{what}")

    def vector(coefficients: Json) -> str:
        return " + ".join(times(it, name) for name, it in coefficients.items()) or "0"

    def plain(it: Json) -> str:
        if "square" in it:
            return f"‖{vector(it['square'])}‖²"
        return str(it.get("value")) if "value" in it else f"⟨{', '.join(map(vector, it['dot']))}⟩"

    text = vector(terms) if isinstance(terms, dict) else " + ".join(times(t["times"], plain(t)) for t in terms)
    return text.replace("+ -", "- ") or "0"


def describe(spelt: Json) -> list[str]:
    whole = f", and the whole one is {spelt['ell']}-Lipschitz" if spelt["ell"] else ""
    lines = [f"each block of each gradient is {spelt['L']}-Lipschitz{whole}"]
    if "blocks" in spelt:
        lines.append(f"the xx, xy and yy blocks are at most {', '.join(spelt['blocks'])}")
    if "lojasiewicz" in spelt:
        lines.append(f"F is PL in y, with the constant {spelt['lojasiewicz']}")
    if operator := spelt.get("operator"):
        kinds = [f"{spelt['ell']}-Lipschitz", *(it for it in ("monotone", "cocoercive") if operator[it])]
        lines = [f"each field is {' and '.join(kinds)}"]
        lines += [f"the zero of V is a weak Minty solution, with {operator['rho']}"] * bool(operator["rho"])
    drawn = [it for it in spelt["functions"] if it["samples"]]
    lines += [
        f"{f['name']} is a mean of {f['samples']} fresh samples of {f.get('of', 'V' if operator else 'F')}"
        for f in drawn
    ]
    for side in "xy":
        it, name = spelt[side], side.upper()
        lines += [f"the curvature in {side} is from {' to '.join(it['curvature'])}"] * (not operator)
        points = [p["name"] + f" = {show(p['vector'])}" * (p["vector"] != {p["name"]: "1"}) for p in it["points"]]
        lines.append(f"{name} is {'the whole space' if it['whole'] else 'convex'}, and holds {'; '.join(points)}")
    lines += [f"{it['name']} depends on {', '.join(it['random'])}" for it in spelt["vectors"] if "random" in it]
    for it in (it for it in spelt["vectors"] if it["origin"] != "input"):
        details = [show(it["of"])] if "of" in it else []
        if "objective" in it:
            details.append(f"{show(it['objective']['parts'])} with ν = {it['objective']['nu']}")
            details.append(f"at ({', '.join(it['at'])})" + f" with λ = {it.get('lambda')}" * ("lambda" in it))
        lines.append(f"{it['name']} is the {it['origin']} of {', '.join(details) or 'V'}")
    lines += [f"{it['name']}² = {show(it['square'])}" for it in spelt["lengths"]]
    return lines + [f"{show(it['form'])} {'=' if it['equation'] else '≥'} 0" for it in spelt["givens"]]


def check_sum(proof: Json, setting: Setting) -> list[str]:
    """Gives what the identity needs beyond the setting."""
    region, spelt, number = setting.region, setting.spelt, setting.number
    own = [setting.form(spelt["goal"]), setting.form(spelt["bound"] or [])]
    sharper = number(proof.get("sharper", "1"))
    if "sharper" in proof:
        signs = [sharper, ONE - sharper, *(number(it["times"]) for it in spelt["bound"])]
        is_sound = all("square" in it for it in spelt["bound"]) and region.has_no_pole(sharper)
        require(is_sound and all(map(region.is_nonnegative, signs)), "the bound is not sharpened")
    terms: list[tuple[Rational | int, Sum]] = [(-1, own[0]), (ONE - sharper, own[1])]
    cocoercive = set()
    for it in proof["inequalities"]:
        weight, form = number(it["weight"]), setting.inequality(it)
        require(region.has_no_pole(weight), f"`{it['weight']}` may have a pole")
        require(setting.is_equation(it) or region.is_nonnegative(weight), f"`{it['weight']}` may be negative")
        terms.append((weight, form))
        own += [form] * (it["rule"] in ("given", "length", "mean"))
        if it.get("law") == "cocoercive":
            cocoercive.add("xy"[setting.sites[it["from"]][1] == setting.sites[it["to"]][1]])
    for it in proof["squares"]:
        require(region.is_nonnegative(number(it["weight"])), f"`{it['weight']}` may be negative")
        terms.append((number(it["weight"]), square(setting.vector(it["vector"]))))
    require(not add(*terms), "the weighted inequalities and the squares do not add up to the goal")
    flat = [it for it in sorted(cocoercive) if not spelt[it]["whole"] and not setting.is_blind(it, own)]
    return [f"{side.upper()} has an interior" for side in flat]


Cases = list[tuple[list[Range], dict[int, Sum]]]  # the fixed parameters of each, and its branches


def follow(argument: Json, ranges: list[Range], link: Json, above: set[int | str]) -> Cases:
    """`above` has the branches that the argument is in, and "end" if it is at an end of a range."""
    region = Region(ranges)
    where = [f"{it.name} in {'(['[it.closed[0]]}{it.ends[0]}, {it.ends[1] or '∞'}{')]'[it.closed[1]]}" for it in ranges]
    if argument == "undefined":
        require("end" in above, "a case is left out")
        print(f"  NOT SHOWN, since the claim is said to divide by 0, for {', '.join(where)}")
        return []
    ((kind, proof),) = argument.items()
    if kind == "sum":
        gives = [it["gives"] for it in link["parameters"] if "gives" in it]
        names = {it["name"]: parse(it["value"], region.names) for it in gives} | region.names
        setting = Setting(proof["setting"], region, names)
        needs = check_sum(proof, setting)
        where = [text for text, it in zip(where, ranges, strict=True) if it.ends != ("0", None)]
        print(f"  Checked: {show(setting.spelt['goal'])} ≥ 0\n    for {', '.join(where)}, and the others positive")
        if "sharper" in proof:
            print(f"    and also with {proof['sharper']} times its part {show(setting.spelt['bound'])}")
        trusted = [f"{it['name']} = {it['value']}" for it in gives] + describe(setting.spelt) + needs
        print("\n".join(f"    on trust: {it}" for it in trusted + proof["notes"]))
        givens = [it for it in setting.spelt["givens"] if it["branch"] is not None]
        branches = {it["branch"] for it in givens if not it["equation"]}
        require(len(branches) == len(givens) and branches <= above - {"end"}, "a case is not that of its branch")
        return [(region.fixed, {it["branch"]: setting.form(it["form"]) for it in givens})]

    ((how, by),) = proof["by"].items()
    if how == "branch":
        index = int(by["index"])
        first, second = (follow(it, ranges, link, above | {index}) for it in proof["parts"])
        for a, b in ((a, b) for fixed, a in first for other, b in second if fixed == other):
            if index in a and index in b:
                require(not add((1, a[index]), (1, b[index])), "two cases are not opposite")
        return first + second
    (place,) = [k for k, it in enumerate(ranges) if it.name == by["parameter"]]
    old = ranges[place]
    if how == "split":
        require(region.has_no_pole(parse(by["at"], region.names)), "a split may have a pole")
        parts = [old.with_end(upper, by["at"], True) for upper in (True, False)]
    elif how == "first":
        least = str(int(old.ends[0]))
        require(link["parameters"][place]["whole"], f"{old.name} is not whole")
        print(f"  On trust: {old.name} is a whole number")
        parts = [old.with_end(False, f"{least} + 1", True), replace(old, ends=(least, least), closed=(True, True))]
    elif how == "end":
        end = old.ends[by["upper"]]
        parts = [old.with_end(by["upper"], end, False), replace(old, ends=(str(end), end), closed=(True, True))]
    else:
        bound = {"bound": link["parameters"][place]["bounds"]}[how][by["index"]]
        print(f"  On trust: {old.name} {'≤' if bound['upper'] else '≥'} {bound['value']}")
        parts = [old.with_end(bound["upper"], bound["value"], bound["closed"])]
    cases = []
    for index, (part, inner) in enumerate(zip(parts, proof["parts"], strict=True)):
        cases += follow(
            inner,
            [*ranges[:place], part, *ranges[place + 1 :]],
            link,
            above | {"end"} if how == "end" and index else above,
        )
    return cases


def check_certificate(file: Json) -> None:
    require(file["links"] and parse(file["scale"], {}).number > 0, "it needs a link, and a positive scale")
    print(f"On trust: {'; '.join(file['notes'])}.")
    print(f"On trust: the goals below give that claim, with each right side times {file['scale']}.")
    for link in file["links"]:
        print("\n" + " ".join(link["notes"]))
        ranges = [Range(it["name"], (it["from"], it["to"]), tuple(it["closed"])) for it in link["parameters"]]
        follow(link["argument"], ranges, link, set())


def check_steps(file: Json) -> None:
    """Checks each line that has a certificate, and lists the others."""
    claims, listed = [*file["claims"], file], []
    for place, claim in enumerate(claims):
        proof = claim["proof"]
        require(all(0 <= it < place for it in proof["uses"].values()), "a claim uses one that is not above it")
        print(f"{claim['claim_text']}\n")
        for line in [*proof["steps"], proof["last"]]:
            is_last = line is proof["last"]
            name = proof["id"] if is_last else f"{proof['id']}.{line['name']}"
            is_leaf = line["by"] in ("leaf", "hessian")
            require(("certificate" in line) == is_leaf, f"{name} needs a certificate just if it is a leaf")
            if not is_leaf:
                listed.append(f"  {name}: {line['relation']}\n    by {line['by']}")
                continue
            certificate, asked = line["certificate"], file if is_last and claim is file else {"scale": "1"}
            is_asked = all(certificate.get(it) == asked.get(it) for it in ("scale", "link"))
            require(is_asked, f"the certificate of {name} is for another scale or link")
            print(f"{name}: {line['relation']}")
            check_certificate(certificate)
            print()
    print("NOT CHECKED here, and so on trust, are the lines that are no single inequalities:", *listed, sep="\n")
    print(f"On trust: the cited theorems, which are {', '.join(file['cites']) or 'none'}.")


def check(file: Json) -> None:
    advice = "`minimax-check prove --check FILE --save DIR` converts it"
    require(file["format"] in (2, 3), f"its format is not 2 or 3: {advice}")
    if file["format"] == 3:
        check_steps(file)
    else:
        print(f"{file['claim_text']}\n")
        check_certificate(file)
    print("\nThe proof is right, given what is taken on trust. Compare each goal with the claim.")


def main(arguments: list[str]) -> int:
    try:
        require(len(arguments) == 1, "give one proof file")
        with open(arguments[0], encoding="utf-8-sig") as file:
            check(json.load(file))
    except (Wrong, OSError) as error:
        print(f"Not accepted: {error}", file=sys.stderr)
        return 1
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        print(f"Not accepted: the file does not follow the specification: {error!r}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
