"""Expressions mean what they mean in Python, before and after being printed back."""
import json
import math
import random
import subprocess
import sys

FORMS = ["@ + @", "@ - @", "@ * @", "@ // @", "@ % @", "@ ** 2", "(2 ** ((@) % 5))", "-@", "(not @)",
         "@ < @", "@ >= @", "@ == @", "@ != @", "@ and @", "@ or @", "(@ if @ else @)", "(@)", "(@)",
         "abs(@)", "prime(@)", "min(@, @)", "max(@, @, @)", "gcd(@, @)", "2 ** 1 ** abs(@)"]
HARD_PRIMES = {2**61 - 1: True, 10**18 + 9: True, 3215031751: False, 3825123056546413051: False, 1681: False}


def prime(number):
    return number > 1 and all(number % divisor for divisor in range(2, math.isqrt(number) + 1))


def expression(chance, depth):
    if depth == 0:
        return chance.choice(["S", "S", str(chance.randrange(9))])
    parts = chance.choice(FORMS).split("@")
    return "".join(part + expression(chance, depth - 1) for part in parts[:-1]) + parts[-1]


def solve(rules):
    run = subprocess.run([sys.argv[1], "solve", "-", "--json"], input=rules, capture_output=True, text=True)
    return json.loads(run.stdout)


def python_value(text, start):
    try:
        return int(eval(text, {"S": start, "prime": prime, "gcd": math.gcd}))
    except ZeroDivisionError:
        return None


def main():
    chance = random.Random(1)
    cases = [(f"prime({number})", 0, int(truth)) for number, truth in HARD_PRIMES.items()]
    while len(cases) < 900:
        text, start = expression(chance, 3), chance.randrange(-9, 10)
        value = python_value(text, start)
        if value is None or abs(value) < 2**31:
            cases.append((text, start, value))
    rules = "position a\nmove a += 1\n" + "".join(
        f"start S for S in {start}..{start}\nask {index}: all {text} where true\n"
        for index, (text, start, _) in enumerate(cases))
    first = solve(rules)
    second = solve(first["rules"])
    assert second["rules"] == first["rules"]
    for output in (first, second):
        for index, (text, start, value) in enumerate(cases):
            answer = output["answers"][str(index)]
            right = "zero" in answer.get("error", "") if value is None else answer.get("values") == [value]
            assert right, f"{text} at S = {start}: expected {value}, got {answer}"


main()
