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

    @property
    def command(self) -> list[str]:
        return [JOCUS, *self.ours, "--no-store"]

    def runs(self) -> tuple["Run", "Run"]:
        """Ours, then the peer's."""
        return measure(self.command, self.stdin), measure(self.peer, self.stdin)


@dataclass
class Run:
    seconds: float
    output: str


def run_once(command: list[str], stdin: str, keep_output: bool) -> Run:
    """Runs in an empty folder, since some peers leave files behind."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as given, \
            (tempfile.TemporaryFile() if keep_output else open(os.devnull, "w+b")) as output:
        given.write(stdin.encode())
        given.seek(0)
        started = time.perf_counter()
        subprocess.run(command, stdin=given, stdout=output, stderr=subprocess.DEVNULL, cwd=folder)
        seconds = time.perf_counter() - started
        output.seek(0)
        return Run(seconds, output.read().decode(errors="replace"))


def measure(command: list[str], stdin: str) -> Run:
    """One run gives the answer. The time is the median of as many more as fit in a second."""
    first = run_once(command, stdin, keep_output=True)
    if first.seconds > SECONDS_A_SIDE and len(first.output) < 1 << 20:
        return first  # so little output costs nothing beside so long a run
    repeats = max(1, min(200, int(SECONDS_A_SIDE / first.seconds)))
    seconds = statistics.median(run_once(command, stdin, keep_output=False).seconds for _ in range(repeats))
    return Run(seconds, first.output)


def megabytes(command: list[str], stdin: str) -> float:
    """The peak, by GNU time: a child of this process would be charged with our own."""
    with tempfile.NamedTemporaryFile("r") as peak:
        run_once(["time", "--quiet", "--format=%M", f"--output={peak.name}", *command], stdin, False)
        return int(peak.read()) / 1024


def race(row: Row) -> bool:
    """Prints the row's line of the table. False if the two answers differ."""
    if not shutil.which(row.peer[0]):
        print(f"| {row.name} | | skipped: no {Path(row.peer[0]).name} on the PATH | | |", flush=True)
        return True
    ours, peer = row.runs()
    agree = row.agree(ours.output, peer.output)
    ratio = peer.seconds / ours.seconds
    verdict = ", ANSWERS DIFFER" if not agree else "" if ratio >= row.goal else ", not met"
    sides = [f"{run.seconds:.3g}" + (f" ({megabytes(command, row.stdin):.0f} MB)" if row.note_memory else "")
             for run, command in ((ours, row.command), (peer, row.peer))]
    decimals = 2 if ratio < 3 else 1 if ratio < 100 else 0
    print(f"| {row.name} | {sides[0]} | {sides[1]} | {ratio:,.{decimals}f}× "
          f"| {row.goal:,g}×{verdict} |", flush=True)
    return agree
