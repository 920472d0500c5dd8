"""Tries each limit of docs/limits.md at its edge and just past it: limits_test.py JOCUS [--slow [WORDS]]

The .trials files are transcripts (see support/transcripts.py), in blocks that each quote one limit:

    ## A board | 64 cells        the first cell of a row of the page, and some words of its second
    $ jocus board 8x8 …          at the edge, and then past it; trials.sh caps the memory and the time
    $ jocus … # slow             only with --slow and a build without sanitizers: `tools/stress limits`

Every row needs a block, and every number in a row must be quoted by one. A refusal is tried in Russian too.
The page's own limits are tried in web/tests, each under a comment “// Limit: ROW | WORDS”.
"""
import os
import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "support"))
from transcripts import ROOT, read_cases, run_cases  # noqa: E402


@dataclass
class Block:
    row: str
    words: str
    cases: list = field(default_factory=list)


def read_rows():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    return [row for row in re.findall(r"^\| (.*?) \| (.*) \|$", page, re.M) if row != ("What", "Limit")]


def read_flows():
    return [Block(*quote) for path in (ROOT / "web/tests").glob("*.test.ts")
            for quote in re.findall(r"^// Limit: (.*?) \| (.*)$", path.read_text(encoding="utf-8"), re.M)]


def read_blocks(path):
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    blocks = {number: Block(*line[3:].split(" | ", 1)) for number, line in lines if line.startswith("## ")}
    for case in read_cases(path):
        line = int(case.place.split(":")[1])
        blocks[max(number for number in blocks if number < line)].cases.append(case)
    return list(blocks.values())


def gaps(rows, blocks):
    for name, limit in rows:
        quotes = [block.words for block in blocks if block.row == name and block.words in limit]
        for words in sorted(quotes, key=len, reverse=True):
            limit = limit.replace(words, "…")
        if not quotes or re.search(r"\d", limit):
            yield f"no trial: {name} | {limit}"
    for block in blocks:
        if not any(block.row == name and block.words in limit for name, limit in rows):
            yield f"not on the page: {block.row} | {block.words}"


def in_russian(refusal):
    """The same status and numbers, in other words."""
    return replace(refusal, command="SPEECH=ru; " + refusal.command, data=[],
                   shown=re.findall(r"\d+", " ".join(refusal.shown)),
                   absent=[line for line in refusal.shown if re.search("[a-z]{2} ", line)])


def main(jocus, option="", words=""):
    blocks = [block for path in sorted(HERE.glob("*.trials")) for block in read_blocks(path)]
    found = [*gaps(read_rows(), blocks + read_flows()),
             *(f"one side only: {block.row} | {block.words}" for block in blocks if len(block.cases) < 2)]
    print(*found, sep="\n")
    cases = [case for block in blocks if words in f"{block.row} | {block.words}" for case in block.cases
             if option == "--slow" or not case.command.endswith("# slow")]
    os.environ["BASH_ENV"] = str(HERE / "trials.sh")
    if option == "--slow":
        os.environ["UNSANITIZED"] = "yes"
    cases += [in_russian(case) for case in cases if min(case.statuses) >= 2]
    return 1 if run_cases(jocus, cases, timeout=900) or found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
