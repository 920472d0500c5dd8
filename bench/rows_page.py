"""The page in Chromium against the program on one thread."""
import hashlib
import shutil
import subprocess
from collections.abc import Iterator

import page
from harness import JOCUS, ROOT, SECONDS_A_SIDE, Row, Run, measure

GOAL = 0.333  # three times as long as the program
GOAL_AGAINST_AVX512 = 0.167  # whose vectors are four times as wide as a browser's

WORK = {
    "an exam problem": ["exam", "-"],
    "a threshold of 10^6": ["solve", "--moves=+1 +4 *3", "--end=>=1000000"],
    "a table of 10^8 positions": ["solve", "--moves=+1 +4 *3", "--end=>=100000000", "--table", "--summary"],
    "sparse Grundy values": ["grundy", "0.6", "--to=1048576", "--summary"],
    "Grundy's game": ["grundy", "grundy", "--to=1048576", "--summary"],
    "a long period": ["grundy", "0.354"],
    "dense Grundy values": ["grundy", "0.007", "--to=131072", "--summary"],
    "the quotient of 0.07": ["quotient", "0.07", "--to=33"],
    "the quotient of 0.644": ["quotient", "0.644"],
    "every position of 4x4": ["board", "4x4", "--census"],
    "listing plain patterns": ["patterns", "5", "12", "11"],
    "listing synchronous patterns": ["patterns", "5", "10", "12", "--sync"],
    "listing multiplex patterns": ["patterns", "5", "8", "9", "--multiplex=2"],
    "listing passing patterns": ["patterns", "6", "4", "8", "--jugglers=2"],
    "counting patterns": ["patterns", "5", "12", "12", "--count"],
    "all primes": ["patterns", "4", "8", "-", "--prime", "--count"],
    "primes of one period": ["patterns", "5", "60", "12", "--prime", "--count"],
    "superprimes": ["patterns", "3", "9", "-", "--superprime", "--count"],
    "the longest primes": ["patterns", "3", "16", "524-", "--longest"],
}
# The work whose kernels have code of their own for AVX-512.
WITH_AVX512 = {"sparse Grundy values", "Grundy's game", "a long period", "dense Grundy values", "all primes"}


def has_digest(digest: str, output: str) -> bool:
    return digest == hashlib.sha256(output.encode()).hexdigest()


class PageRow(Row):
    def runs(self) -> tuple[Run, Run]:
        with page.opened() as fresh:
            timing = fresh.time(self.ours, {"-": self.stdin}, SECONDS_A_SIDE)
        return Run(timing.seconds, timing.digest), measure(self.peer, self.stdin)


def rows() -> Iterator[Row]:
    statement = (ROOT / "examples/demo.txt").read_text(encoding="utf-8")
    has_avx512 = subprocess.run([JOCUS, "grundy", "nim", "--cpu=avx512"], capture_output=True).returncode == 0
    for name, work in WORK.items():
        arguments = [*work, "--lang=en"]
        program = [JOCUS, *arguments, "--threads=1", "--no-store"]
        peer = program if shutil.which("chromium") else ["chromium"]
        goal = GOAL_AGAINST_AVX512 if has_avx512 and name in WITH_AVX512 else GOAL
        yield PageRow(f"In the page: {name}", arguments, peer, goal, has_digest, statement)
