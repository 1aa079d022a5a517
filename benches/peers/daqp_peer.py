"""DAQP on the instances that the comparison sends, timed by its own clock.

Each line of input is one cell. The line of output has the answers, and the mean seconds of set-up and of solve.
"""

import json
import sys
from typing import Any

import daqp  # type: ignore[import-not-found,import-untyped,unused-ignore]
import numpy as np

REPEATS = 30
EQUALITY = 5


def solve(cell: dict[str, Any]) -> dict[str, Any]:
    answers = []
    times = []
    for instance in cell["instances"]:
        hessian = np.array(instance["hessian"])
        dim = len(hessian)
        if cell["set"] == "box":
            rows, upper, lower = np.zeros((0, dim)), np.ones(dim), -np.ones(dim)
            sense = np.zeros(dim, dtype=np.intc)
        else:
            rows, upper, lower = np.ones((1, dim)), np.append(np.full(dim, 1e30), 1), np.append(np.zeros(dim), 1)
            sense = np.array([0] * dim + [EQUALITY], dtype=np.intc)
        for linear in map(np.array, instance["linears"]):
            runs = [
                daqp.solve(hessian, linear, rows, upper, lower, sense, primal_tol=cell["tolerance"])
                for _ in range(REPEATS)
            ]
            answers.append(runs[0][0].tolist())
            times.append([min(run[3][part] for run in runs) for part in ("setup_time", "solve_time")])
    return {"answers": answers, "seconds": np.mean(times, axis=0).tolist()}


for line in sys.stdin:
    print(json.dumps(solve(json.loads(line))), flush=True)
