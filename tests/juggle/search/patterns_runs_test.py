"""Threads and shards do not change an answer, and random patterns are equally likely."""
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

JOCUS = sys.argv[1]


def output(*arguments: str, given: str = "") -> str:
    return subprocess.run([JOCUS, *arguments, "--no-store"], input=given, capture_output=True, text=True,
                          check=True).stdout


def answer(request: str) -> Any:
    return json.loads(output("patterns", *request.split(), "--json"))


def threads_keep_the_order() -> None:
    for request in ["5 9 8", "3 5 20 --all --limit 30000", "3 8 43-44 --prime", "5 9 30 --random 20000",
                    "3 8 10-30 --superprime --random 3000", "3 7 1-9 --random 40",
                    "4 11 120 --prime --random 40"]:
        alone, together = (output("patterns", *request.split(), "--threads", threads) for threads in "13")
        assert alone == together, request


def json_has_a_line_for_each_pattern() -> None:
    """Else its bytes would depend on where a run was resumed."""
    listing = output("patterns", "5", "9", "8", "--json")
    assert len(listing.splitlines()) == json.loads(listing)["count"]


def shards_make_the_whole() -> None:
    for request in ["4 8 7-8 --prime", "3 8 45- --longest", "3 8 - --prime --count",
                    "3 7 - --superprime --by-period", "4 12 9 --prime --count",
                    "4 8 1-40 --by-period --require 8", "3 9 2-6 --all --count"]:
        parts = [output("patterns", *request.split(), "--json", f"--shard={index}/3") for index in (2, 3, 1)]
        assert json.loads(output("merge", "-", "--json", given="".join(parts))) == answer(request), request


def parallel_example_works() -> None:
    path = f"{Path(JOCUS).resolve().parent}:{os.environ['PATH']}"
    request = "3 7 - --prime --count --exclude (0|7){3}"
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(["examples/shards/parallel.sh", "4", f"{folder}/the parts", "patterns",
                               *request.split()],
                              env={**os.environ, "PATH": path, "HOME": folder, "XDG_DATA_HOME": folder},
                              stdout=subprocess.PIPE, check=True)
    assert json.loads(done.stdout) == answer(request)


def check_shares(request: str, share_of: Callable[[str], Any], expected: dict[Any, int]) -> None:
    """The sample falls into classes as the whole set does, within five standard deviations."""
    size = 3000
    sample = answer(f"{request} --random {size}")
    assert len(set(sample["patterns"])) == size and "warnings" not in sample, request
    seen = Counter(map(share_of, sample["patterns"]))
    assert set(seen) <= set(expected), request
    for name, count in expected.items():
        mean = size * count / sum(expected.values())
        assert abs(seen[name] - mean) <= 5 * mean ** 0.5 + 2, (request, name, seen[name], mean)


def samples_are_uniform() -> None:
    for request in ["3 6 13-16", "3 5 15-18 --all", "3 6 11-13 --rotations --excited", "3 8 - --prime",
                    "3 8 10-30 --superprime", "4 12 9-10 --prime"]:
        by_period = answer(f"{request} --by-period")["by_period"]
        check_shares(request, len, {int(period): count for period, count in by_period.items()})
    for request in ["4 9 12", "7 - 9 --all"]:
        whole, without = (answer(f"{request} --count {more}")["count"] for more in ("", "--forbid 0"))
        check_shares(request, lambda pattern: "0" in pattern.replace("0}", ""),
                     {True: whole - without, False: without})


def a_closed_pipe_is_quiet() -> None:
    with subprocess.Popen([JOCUS, "patterns", "5", "9", "40", "--no-store"], stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as process:
        assert process.stdout and process.stderr and len(process.stdout.readline()) == 41
        process.stdout.close()
        assert process.stderr.read() == b""


if __name__ == "__main__":
    threads_keep_the_order()
    json_has_a_line_for_each_pattern()
    shards_make_the_whole()
    parallel_example_works()
    samples_are_uniform()
    a_closed_pipe_is_quiet()
