"""Times `eval` on a table beside a NumPy script that has no constants and no certificate. Both are whole processes.

numpy_peer.py PROGRAM [ROWS]
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd  # type: ignore[import-untyped]
from numpy.typing import NDArray

Vector = NDArray[np.float64]
START, STEP, RUNS = np.full(30, 0.125), 0.02, 7
MODEL = """model peer
  data "rows.csv"
  x in ball(30, 1)
  y in simplex(3)
  f = y[group] * softplus(-label * dot(x, [c1 .. c30])) - norm(y)^2 / 20
"""


def write(folder: Path, count: int) -> None:
    rng = np.random.default_rng(1)
    frame = pd.DataFrame({f"c{k}": rng.standard_normal(count).round(4) for k in range(1, 31)})
    frame["group"] = rng.choice([1, 2, 3], count)
    frame["label"] = 2 * (frame["c1"] > frame["group"] * rng.standard_normal(count)) - 1
    frame.to_csv(folder / "rows.csv", index=False)
    (folder / "model.txt").write_text(MODEL)
    (folder / "at.json").write_text(json.dumps({"format": 1, "inputs": {"x": START.tolist(), "lambda": STEP}}))


def envelope() -> float:
    """By the fixed point of the prox, on the table in the current folder."""
    frame = pd.read_csv("rows.csv")
    groups = frame.pop("group").to_numpy() - 1
    labels = frame.pop("label").to_numpy()
    cells = frame.to_numpy() * -labels[:, None]
    point: Vector = START
    while True:
        margins = cells @ point
        losses = np.bincount(groups, weights=np.logaddexp(margins, 0)) / len(groups)
        ranked = -np.sort(-10 * losses)
        weights = (10 * losses - max((ranked[:k].sum() - 1) / k for k in (1, 2, 3))).clip(0)
        after = START - STEP * (weights[groups] / (1 + np.exp(-margins))) @ cells / len(groups)
        after /= max(float(np.linalg.norm(after)), 1.0)
        if np.linalg.norm(after - point) <= 1e-12:
            return float(weights @ (losses - weights / 20) + np.sum((point - START) ** 2) / (2 * STEP))
        point = after


def compare(program: Path, count: int) -> None:
    commands = [
        [str(program), "eval", "at.json", "--model", "model.txt", "--json"],
        [sys.executable, str(Path(__file__).resolve())],
    ]
    seconds: list[list[float]] = [[], []]
    outputs = ["", ""]
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), count)
        for side in [0, 1] * RUNS:
            begun = time.perf_counter()
            outputs[side] = subprocess.check_output(commands[side], cwd=folder, text=True)
            seconds[side].append(time.perf_counter() - begun)
    ours, theirs = (float(np.median(it)) for it in seconds)
    print(f"envelope: ours in {json.loads(outputs[0])['population']['envelope']}, NumPy {outputs[1].strip()}")
    print(f"{count} rows: ours {ours:.2f} s, NumPy {theirs:.2f} s, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        print(envelope())
    else:
        compare(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else 100_000)
