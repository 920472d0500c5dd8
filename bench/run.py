"""Races Jocus against its peers: run.py [WORD...] runs the rows whose names hold all the words.

Every rows_*.py in this folder offers `rows()`, which yields harness.Row. Peers are found on the PATH.
`run.py sweep [WORD...]` times every command instead; see sweep.py.
"""
import importlib
import sys
from pathlib import Path

import harness
import sweep


def main(words: list[str]) -> int:
    if words[:1] == ["sweep"]:
        return sweep.main(words[1:])
    names = sorted(path.stem for path in Path(__file__).parent.glob("rows_*.py"))
    print("| Work | Jocus, s | Peer, s | Ratio | Goal |\n|---|---|---|---|---|", flush=True)
    all_agree = True
    for name in names:
        for row in importlib.import_module(name).rows():
            if all(word in f"{name} {row.name}" for word in words):
                all_agree &= harness.race(row)
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
