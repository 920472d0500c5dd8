"""A whole run on a pasted statement, against the Python recursion for the same problem."""
import json
import sys
from collections.abc import Iterator

from harness import ROOT, Row


def same_answers(ours: str, theirs: str) -> bool:
    """The recursion prints the classes L1, W2 and L2; of the last, the statement asks only for the least."""
    answers = json.loads(ours)["answers"]
    first, second, third = map(json.loads, theirs.splitlines())
    return [answers[name]["values"] for name in ("19", "20", "21")] == [first, second, third[:1]]


def rows() -> Iterator[Row]:
    yield Row("An exam problem, from its statement", ["exam", str(ROOT / "examples/demo.txt"), "--json"],
              [sys.executable, str(ROOT / "bench/baselines/recursion.py"), "223"], 8, same_answers)
