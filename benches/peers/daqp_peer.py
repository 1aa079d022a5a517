"""DAQP on the instances that the comparison sends, timed by its own clock.

Each line of input is one cell. The line of output has the answers, and the mean seconds of set-up and of solve.
"""

import json
import sys
from typing import Any

import daqp  # type: ignore[import-not-found,import-untyped,unused-ignore]
import numpy as np

PASSES = 100
EQUALITY = 5


def solve(cell: dict[str, Any]) -> dict[str, Any]:
    programs = []
    for instance in cell["instances"]:
        hessian = np.array(instance["hessian"])
        dim = len(hessian)
        if cell["set"] == "box":
            rows, upper, lower = np.zeros((0, dim)), np.ones(dim), -np.ones(dim)
            sense = np.zeros(dim, dtype=np.intc)
        else:
            rows, upper, lower = np.ones((1, dim)), np.append(np.full(dim, 1e30), 1), np.append(np.zeros(dim), 1)
            sense = np.array([0] * dim + [EQUALITY], dtype=np.intc)
        programs += [(hessian, np.array(linear), rows, upper, lower, sense) for linear in instance["linears"]]

    # As for every solver, the time is that of the best pass over all inputs.
    passes = [[daqp.solve(*it, primal_tol=cell["tolerance"]) for it in programs] for _ in range(PASSES)]
    means = [np.mean([[run[3]["setup_time"], run[3]["solve_time"]] for run in runs], axis=0) for runs in passes]
    return {"answers": [run[0].tolist() for run in passes[0]], "seconds": np.min(means, axis=0).tolist()}


for line in sys.stdin:
    print(json.dumps(solve(json.loads(line))), flush=True)
