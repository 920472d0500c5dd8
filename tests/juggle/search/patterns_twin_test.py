"""On random small requests, listing, counting and the naive twin agree. JOCUS_THOROUGH=1 tries many more."""
import json
import os
import random
import subprocess
import sys
from typing import Any

from naive_patterns import Request, naive_patterns

CASES = 1500 if os.environ.get("JOCUS_THOROUGH") else 40


def run(*arguments: str) -> Any:
    done = subprocess.run([sys.argv[1], *arguments, "--json", "--no-store"], capture_output=True, text=True)
    assert done.returncode == 0, (arguments, done.stderr)
    return json.loads(done.stdout)


def random_set(chance: random.Random) -> Request:
    # jugglers, multiplex, sync, the greatest height, the most steps
    jugglers, multiplex, sync, height, steps = chance.choice([
        (1, 1, False, 6, 6), (1, 1, False, 5, 8), (1, 1, False, 12, 3), (1, 2, False, 5, 3),
        (1, 3, False, 3, 3), (1, 2, False, 3, 4), (1, 1, True, 6, 3), (1, 2, True, 4, 2),
        (2, 1, False, 4, 3), (2, 2, False, 2, 2), (3, 1, False, 2, 2), (2, 1, True, 4, 1)])
    height = chance.randint(max(2, height - 2), height)
    balls = chance.randint(1, min(6, (height - height % 2 * sync) * jugglers * multiplex))
    most = chance.randint(max(1, steps - 1), steps)
    return Request(balls, height, range(chance.choice([1, most]), most + 1), jugglers, multiplex,
                   {"sync"} if sync else set())


def random_request(chance: random.Random) -> Request:
    request = random_set(chance)
    is_plain = request.lanes == request.multiplex == 1
    kinds = [[], ["all"], ["all"], ["prime"], ["longest"], ["superprime"] * is_plain]
    request.flags |= set(chance.choice(kinds))
    request.flags |= set(chance.choice([[], [], ["ground"], ["excited"]]))
    flags = ["rotations"] + ["squeezes", "no-clusters", "true-multiplex"] * (request.multiplex > 1) + \
        ["permutations", "permutations", "connected", "symmetric"] * (request.jugglers > 1)
    request.flags |= {flag for flag in flags if chance.random() < 0.3}
    heights = [str(height) for height in range(0, request.height + 1, request.pace)]
    values = {"require": ",".join(chance.sample(heights, chance.randint(1, 2))),
              "forbid": chance.choice(heights),
              "include": chance.choice(["2.?[34]", "(0|4)2", "22"]),
              "exclude": chance.choice(["11", "4[0-2]", "222"])}
    if is_plain:
        values["through"] = "1" + "".join(chance.sample("1" * (request.balls - 1) + "0", request.balls))
    if request.jugglers == 2 and request.pace == 1:
        values["partner"] = chance.choice(["2", "2p 2", "3p 1", "1p"])
    request.values = {name: value for name, value in values.items() if chance.random() < 0.15}
    return request


def check(request: Request, chance: random.Random) -> int:
    arguments = ["patterns", *request.arguments()]
    by_steps = {steps: found for steps in request.steps if (found := naive_patterns(request, steps))}
    if "longest" in request.flags and by_steps:
        by_steps = {max(by_steps): by_steps[max(by_steps)]}
    listed = run(*arguments)["patterns"]
    left = set(listed)
    assert len(left) == len(listed), arguments
    by_period: dict[str, int] = {}
    for steps, found in by_steps.items():
        for ways in found:
            shown = max((lines for lines in ways if lines <= left), key=len, default=None)
            assert shown, (arguments, "lacks", ways)
            left -= shown
            by_period[str(steps * request.pace)] = by_period.get(str(steps * request.pace), 0) + len(shown)
    assert not left, (arguments, "should not list", left)
    counted = run(*arguments, "--by-period")
    assert (counted["count"], counted["by_period"]) == (len(listed), by_period), (arguments, counted)
    if listed:
        checked = run("siteswap", chance.choice(listed))
        assert checked["valid"] and checked["balls"] == request.balls, (arguments, checked)
    return len(listed)


def main() -> None:
    chance = random.Random(8)
    sizes = [check(random_request(chance), chance) for _ in range(CASES)]
    assert sum(size > 0 for size in sizes) > CASES // 3, "too many of the requests had no patterns"


if __name__ == "__main__":
    main()
