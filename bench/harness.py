"""One race: both programs in turn, whole processes, wall-clock time, output to /dev/null."""
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
JOCUS = str(ROOT / "build/jocus")
SECONDS_A_SIDE = 1.0


@dataclass
class Row:
    name: str
    ours: list[str]  # the arguments of jocus
    peer: list[str]  # a whole command
    goal: float  # the peer's time over ours; 0.5 is "no more than twice as slow"
    agree: Callable[[str, str], bool]  # whether our output and the peer's hold the same answer
    stdin: str = ""  # for both
    note_memory: bool = False

    def runs(self) -> tuple["Run", "Run"]:
        """Ours, then the peer's."""
        return measure([JOCUS, *self.ours, "--no-store"], self.stdin), measure(self.peer, self.stdin)


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str


def run_once(command: list[str], stdin: str, keep_output: bool) -> Run:
    """Runs in an empty folder, since some peers leave files behind."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as given, \
            (tempfile.TemporaryFile() if keep_output else open(os.devnull, "w+b")) as output:
        given.write(stdin.encode())
        given.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=given, stdout=output, stderr=subprocess.DEVNULL, cwd=folder)
        usage = os.wait4(process.pid, 0)[2]
        seconds = time.perf_counter() - started
        process.returncode = 0
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, output.read().decode(errors="replace"))


def measure(command: list[str], stdin: str) -> Run:
    """One run gives the answer. The time is the median of as many more as fit in a second."""
    first = run_once(command, stdin, keep_output=True)
    if first.seconds > SECONDS_A_SIDE and len(first.output) < 1 << 20:
        return first  # so little output costs nothing beside so long a run
    repeats = max(1, min(200, int(SECONDS_A_SIDE / first.seconds)))
    seconds = statistics.median(run_once(command, stdin, keep_output=False).seconds for _ in range(repeats))
    return Run(seconds, first.megabytes, first.output)


def race(row: Row) -> bool:
    """Prints the row's line of the table. False if the two answers differ."""
    if not shutil.which(row.peer[0]):
        print(f"| {row.name} | | skipped: no {Path(row.peer[0]).name} on the PATH | | |", flush=True)
        return True
    ours, peer = row.runs()
    agree = row.agree(ours.output, peer.output)
    ratio = peer.seconds / ours.seconds
    verdict = ", ANSWERS DIFFER" if not agree else "" if ratio >= row.goal else ", not met"
    sides = [f"{run.seconds:.3g}" + (f" ({run.megabytes:.0f} MB)" if row.note_memory else "")
             for run in (ours, peer)]
    decimals = 2 if ratio < 3 else 1 if ratio < 100 else 0
    print(f"| {row.name} | {sides[0]} | {sides[1]} | {ratio:,.{decimals}f}× "
          f"| {row.goal:,g}×{verdict} |", flush=True)
    return agree
