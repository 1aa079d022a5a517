"""Type a minimax inequality, and get a counterexample or a proof.

>>> import minimax_check as mc
>>> [result] = mc.verify("claim mine\\n  norm(prox(x) - prox(x2)) <= norm(x - x2)")
>>> result.outcome
'refuted'
"""

from importlib.metadata import version

from ._call import Error
from ._commands import assert_holds, evaluate, prove, rates, replay, report, sample_size, tighten, verify
from ._results import (
    Evaluation,
    Example,
    Proof,
    Rate,
    Report,
    Result,
    Results,
    SampleSize,
    Step,
    Threshold,
    Tightest,
    Weakened,
)

__version__ = version("minimax-check")
__all__ = [
    "Error",
    "Evaluation",
    "Example",
    "Proof",
    "Rate",
    "Report",
    "Result",
    "Results",
    "SampleSize",
    "Step",
    "Threshold",
    "Tightest",
    "Weakened",
    "assert_holds",
    "evaluate",
    "prove",
    "rates",
    "replay",
    "report",
    "sample_size",
    "tighten",
    "verify",
]
