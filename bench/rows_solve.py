"""Exam problems against the Python recursion, and whole tables against plain C loops."""
import json
import subprocess
import sys
from collections.abc import Iterator

from harness import ROOT, Row

RECURSION = [sys.executable, str(ROOT / "bench/baselines/recursion.py")]
LOOPS = ROOT / "build/table-baseline"
CLASSES = ["L1", "W2", "L2"]
QUESTIONS = [word for name in CLASSES for word in ("--ask", f"{name}: all S where {name}")]


def same_classes(ours: str, theirs: str) -> bool:
    answers = json.loads(ours)["answers"]
    return [answers[name]["values"] for name in CLASSES] == [json.loads(line) for line in theirs.splitlines()]


def same_counts(ours: str, theirs: str) -> bool:
    table = json.loads(ours)["table"]
    return [table["wins"], table["losses"], table["longest"]] == [int(word) for word in theirs.split()]


def problem(name: str, goal: float, threshold: int, first_heap: int = 0) -> Row:
    game = ["--moves", "+1 *2", "--start", f"{first_heap}, S"] if first_heap else ["--moves", "+1 +4 *3"]
    peer = [*RECURSION, str(threshold), *([str(first_heap)] if first_heap else [])]
    ours = ["solve", *game, "--end", f">={threshold}", *QUESTIONS, "--json"]
    return Row(name, ours, peer, goal, same_classes)


def table(name: str, game: list[str], loop: list[str]) -> Row:
    return Row(f"A table of 10^8 positions, {name}", ["solve", *game, "--table", "--summary", "--json"],
               [str(LOOPS), *loop], 0.5, same_counts, note_memory=True)


def rows() -> Iterator[Row]:
    yield problem("An exam problem, one heap", 8, 223)
    yield problem("An exam problem, two heaps", 8, 259, first_heap=17)
    yield problem("An exam problem with a threshold of 10^6", 1000, 10**6)
    yield Row("1,000 worksheet variants, against one problem", ["worksheet", "--variants", "1000", "--json"],
              [*RECURSION, "259", "17"], 1 / 20, lambda ours, _: len(json.loads(ours)["variants"]) == 1000)
    source = ROOT / "bench/baselines/table.c"
    if not LOOPS.exists() or LOOPS.stat().st_mtime < source.stat().st_mtime:
        subprocess.run(["cc", "-O3", "-o", LOOPS, source], check=True)
    yield table("one heap", ["--moves", "+1 +4 *3", "--end", ">=10^8"], ["grow", "100000000"])
    yield table("a shrinking heap", ["--moves", "-2 -5 /3", "--end", "<=19", "--range", "20..10^8"],
                ["shrink", "100000000"])
    yield table("two heaps", ["--moves", "+1 *2", "--end", ">=14144", "--heaps", "2"], ["two", "14144"])
