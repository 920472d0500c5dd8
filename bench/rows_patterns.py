"""Juggling patterns against Juggling Lab (`jlab`) and jprime."""
import json
import os
import re
from collections.abc import Iterator

from harness import Row

# Our options, and Juggling Lab's for the same.
JLAB_OPTIONS = {"--sync": "-s", "--multiplex": "-m", "--jugglers": "-j", "--all": "-f", "--prime": "-prime",
                "--ground": "-g", "--squeezes": "-mf", "--permutations": "-jp", "--count": "-no"}

LISTINGS = [("5 12 11", 30), ("4 9 15 --prime", 30), ("6 - 9 --all", 30), ("5 10 12 --sync", 15),
            ("5 8 9 --multiplex 2", 15), ("6 4 8 --jugglers 2", 15), ("5 8 8 --sync --multiplex 2", 15),
            ("7 5 6 --jugglers 2 --permutations", 15)]
COUNTS = ["5 12 12", "4 10 13 --all", "6 10 12 --sync", "5 8 10 --multiplex 2"]

# What is sought, our arguments, jprime's, and the goal.
PRIMES = [
    ("All primes of (4, 8)", "4 8 - --prime --count", "4 8 -count", 500),
    ("All primes of (2, 15)", "2 15 - --prime --count", "2 15 -count", 500),
    ("Primes of 5 balls, period 12", "5 60 12 --prime --count", "5 60 12 -count", 2),
    ("Primes of 2 balls, period 28", "2 56 28 --prime --count", "2 56 28 -count", 2),
    ("Primes of (5, 10), period 14", "5 10 14 --prime --count", "5 10 14 -count", 2),
    ("Primes of (4, 9), period 108", "4 9 108 --prime --count", "4 9 108 -count", 2),
    ("Primes of (4, 8), period 50", "4 8 50 --prime --count", "4 8 50 -count", 2),
    ("Superprimes of (3, 9)", "3 9 - --superprime --count", "3 9 -super -count", 2),
    ("Superprimes of (2, 16)", "2 16 - --superprime --count", "2 16 -super -count", 2),
    ("Superprimes of (3, 12), period 21", "3 12 21 --superprime --count", "3 12 21 -super -count", 2),
    ("Superprimes of (3, 21) without shifts, period 64", "3 21 64 --superprime --forbid 0,21 --inverse",
     "3 21 64 -super 0 -inverse", 2),
    ("Longest primes of (3, 16)", "3 16 - --longest", "3 16 524", 2),
    ("Longest primes of (3, 21)", "3 21 - --longest --inverse", "3 21 64 -super 0 -inverse", 2),
    ("Longest primes of (4, 11)", "4 11 - --longest", "4 11 300", 2),
    ("Primes of (3, 12), period 197", "3 12 197 --prime", "3 12 197", 2),
    ("Primes of (3, 8), period 30", "3 8 30 --prime", "3 8 30", 2),
    ("Primes of (4, 10), period 186", "4 10 186 --prime", "4 10 186", 2),
]


def same_lines(ours: str, peer: str) -> bool:
    return ours.count("\n") == peer.count("\n") > 0


def nearly_same_lines(ours: str, peer: str) -> bool:
    """Juggling Lab removes permutations of the jugglers only roughly: it keeps some twice, and loses some."""
    return abs(ours.count("\n") - peer.count("\n")) < 0.1 * peer.count("\n")


def jlab_count(ours: str, peer: str) -> bool:
    return re.findall(r"\d+", peer.replace(",", ""))[-1:] == [ours.strip()]


def jprime_total(peer: str) -> int:
    found = re.search(r"^(\d+) patterns? in range", peer, re.MULTILINE)
    return int(found[1]) if found else -1


def jprime_count(ours: str, peer: str) -> bool:
    return int(json.loads(ours)["count"]) == jprime_total(peer)


def nearly_jprime_count(ours: str, peer: str) -> bool:
    """From (3, 7) on, jprime also counts some patterns that its own analyser says are not superprime."""
    return 0.99 * jprime_total(peer) <= int(json.loads(ours)["count"]) <= jprime_total(peer)


def jlab(request: str) -> list[str]:
    return ["jlab", "gen", *(JLAB_OPTIONS.get(word, word) for word in request.split())]


def rows() -> Iterator[Row]:
    for request, goal in LISTINGS:
        is_thinned = "--jugglers" in request and "--permutations" not in request
        yield Row(name=f"List patterns {request}", ours=["patterns", *request.split()], peer=jlab(request),
                  goal=goal, agree=nearly_same_lines if is_thinned else same_lines)
    for request in COUNTS:
        yield Row(name=f"Count patterns {request}", ours=["patterns", *request.split(), "--count"],
                  peer=jlab(f"{request} --count"), goal=200, agree=jlab_count)
    for name, ours, theirs, goal in PRIMES:
        yield Row(name=name, ours=["patterns", *ours.split(), "--json"],
                  peer=["jprime", *theirs.split(), "-threads", str(os.cpu_count())], goal=goal,
                  agree=nearly_jprime_count if "--superprime --count" in ours else jprime_count)
