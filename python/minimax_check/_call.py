"""One call of the program: from keywords to its command line, and the wait for its answer."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from . import _native
from ._columns import columns


class Error(ValueError):
    """Input that cannot be used. The message is the program's own, and names the cause."""


class Columns(Protocol):
    """Columns by their names, as a DataFrame of pandas or polars, or a dict of arrays, has them."""

    def __getitem__(self, name: Any, /) -> object: ...  # noqa: ANN401


Path = str | os.PathLike[str]
Progress = bool | Callable[[float], object] | None

# A call that ends within so many seconds shows no progress.
QUIET = 1.0


@dataclass(frozen=True)
class Answer:
    text: str
    json: dict[str, Any]
    html: list[str]


def _plain(value: object) -> object:
    """An array as a list, and a fraction as the text that a case file takes."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


class Call:
    """A command line, with the texts and the table that stand for its files."""

    def __init__(self, command: str, options: Mapping[str, object]) -> None:
        self.flags = [command]
        self.words: list[str] = []
        self.texts: dict[str, str] = {}
        self.tables: dict[str, list[tuple[str, list[float]]]] = {}
        for name, value in options.items():
            self.option(name, value)

    def option(self, name: str, value: object) -> None:
        flag = "--" + name.replace("_", "-")
        if isinstance(value, os.PathLike):
            value = os.fspath(value)
        if value is not None:
            self.flags.append(f"{flag}={value}")

    def file(self, name: str, value: object, is_text: Callable[[str], bool]) -> str | None:
        """The name of a file, or one that stands for a text."""
        if isinstance(value, str) and is_text(value):
            self.texts[f"<{name}>"] = value
            return f"<{name}>"
        if isinstance(value, str | os.PathLike):
            return os.fspath(value)
        if value is not None:
            raise Error(f"`{name}` must be a text or a path, and not of type {type(value).__name__}")
        return None

    def claims(self, text: object, file: Path | None, ids: str | Iterable[str] | None) -> None:
        self.option("file", self.file("text", text, lambda _: True))
        self.option("file", file)
        chosen = [] if ids is None else [ids] if isinstance(ids, str) or not isinstance(ids, Iterable) else list(ids)
        if ids is not None and not chosen:
            raise Error("`ids` is empty: leave it out to take all claims")
        self.words += map(str, chosen)

    def case(self, name: str, case: object) -> str | None:
        case = getattr(case, "case", case)
        if isinstance(case, Mapping):
            try:
                case = json.dumps(dict(case), default=_plain)
            except (TypeError, ValueError, RecursionError) as error:
                raise Error(f"`{name}` is no case: {error}") from None
        return self.file(name, case, lambda text: text.lstrip().startswith("{"))

    def model(self, model: Path | None, data: Columns | Path | None) -> None:
        self.option("model", self.file("model", model, lambda text: "\n" in text))
        if data is None or isinstance(data, str | os.PathLike):
            self.option("data", data)
            return
        try:
            self.tables["<data>"] = columns(data)
        except ValueError as error:
            raise Error(f"`data` cannot be read: {error}") from None
        self.option("data", "<data>")

    def run(self, progress: Progress) -> Answer:
        """Waits without the GIL. Any exception, such as KeyboardInterrupt, stops the work."""
        try:
            job = _native.Job([*self.flags, "--", *self.words], self.texts, self.tables)
        except UnicodeError as error:
            raise Error(f"a text is not valid Unicode: {error}") from None
        bar = _Bar(progress)
        try:
            while (answer := _wait(job)) is None:
                bar.show(job.progress())
            bar.finish()
        finally:
            job.interrupt()
            bar.clear()
        return Answer(answer[0], json.loads(answer[1]), answer[2])


def _wait(job: _native.Job) -> tuple[str, str, list[str]] | None:
    try:
        return job.wait(100)
    except ValueError as error:
        raise Error(*error.args) from None


class _Bar:
    """Progress on standard error, by default on a terminal or in a notebook only."""

    WIDTH = 30

    def __init__(self, progress: Progress) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self.listener = progress if callable(progress) else None
        self.is_drawn = is_watched if progress is None else progress is True
        self.start = time.monotonic() + (QUIET if progress is None else 0)
        self.line = ""

    def show(self, share: float) -> None:
        if self.listener:
            self.listener(share)
        line = f"[{'#' * int(self.WIDTH * share):{self.WIDTH}}] {share:4.0%}"
        if self.is_drawn and time.monotonic() >= self.start and line != self.line:
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            self.line = line

    def finish(self) -> None:
        if self.listener:
            self.listener(1.0)

    def clear(self) -> None:
        if self.line:
            print(f"\r{' ' * len(self.line)}\r", end="", file=sys.stderr, flush=True)
