"""Long work: its progress, the GIL and Ctrl-C."""

import signal
import subprocess
import sys

import minimax_check as mc

# Its listener runs in Python while the work goes on.
ENDLESS = """
import minimax_check as mc
try:
    mc.verify(ids=["danskin"], cases=10**9, progress=lambda share: share > 0 and print("running", flush=True))
except KeyboardInterrupt:
    print(mc.verify(ids=["danskin"], cases=4, search=0)[0].outcome)
"""


def test_ctrl_c_stops_the_work_and_the_interpreter_goes_on():
    def listen():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS], stdout=subprocess.PIPE, text=True, preexec_fn=listen
    ) as child:
        assert child.stdout.readline() == "running\n"
        child.send_signal(signal.SIGINT)
        assert child.stdout.read().split()[-1] == "proved"
    assert child.returncode == 0


def test_progress_rises_to_one():
    shares = []
    mc.verify(ids=["danskin"], cases=300, search=0, progress=shares.append)
    assert shares == sorted(shares) and shares[-1] == 1
