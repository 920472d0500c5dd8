"""Misère quotients against MisereSolver, which is part of CGSuite.

The peer is a command `miseresolver CODE [--maxheap N]` that runs the solver and prints {"order": ...}.
"""
import json
from collections.abc import Iterator

from harness import Row

# The heap to stop at; None runs until the period is proved.
QUOTIENTS: list[tuple[str, int | None]] = [
    ("0.07", 33),
    ("0.644", None),
    ("0.156", None),
    ("0.375", 21),
    ("0.127", 13),
    ("0.157", 64),
    ("0.56", 5000),
    ("0.776", 3000),
]


def same_order(ours: str, peer: str) -> bool:
    return bool(json.loads(ours)["order"] == json.loads(peer)["order"])


def rows() -> Iterator[Row]:
    for code, last in QUOTIENTS:
        yield Row(name=f"Misère quotient of {code}" + (f" to heap {last}" if last else ""),
                  ours=["quotient", code, "--json", *(["--to", str(last)] if last else [])],
                  peer=["miseresolver", code, *(["--maxheap", str(last)] if last else [])],
                  goal=20, agree=same_order, note_memory=True)
