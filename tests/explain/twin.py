"""Random rule games, and the slow, obvious solver that the explanations are checked against."""
import functools
import json
import subprocess
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Game:
    """Its expressions are both Python and the rule language. A move is (the new numbers, its guard)."""
    names: tuple
    moves: tuple
    end: str
    start: tuple
    first: int
    last: int
    lose: str = ""
    count_made: bool = False
    questions: tuple = field(default=(), compare=False)

    def file(self):
        lines = ["position " + ", ".join(self.names)]
        for numbers, guard in self.moves:
            changes = [f"{name} = {number}" for name, number in zip(self.names, numbers) if name != number]
            lines.append("move " + ", ".join(changes) + (f" if {guard}" if guard else ""))
        lines.append(f"end {self.end}")
        lines += [f"lose {self.lose}"] * bool(self.lose) + ["count made"] * self.count_made
        lines.append(f"start {', '.join(self.start)} for S in {self.first}..{self.last}")
        return "\n".join(lines + [f"ask {name}: {question}" for name, question in self.questions]) + "\n"

    def value(self, expression, position):
        return eval(compiled(expression), {"true": True}, dict(zip(self.names, position)))

    def at(self, unknown):
        return tuple(eval(compiled(number), {"S": unknown}) for number in self.start)

    def starts(self):
        return [unknown for unknown in range(self.first, self.last + 1) if self.options(self.at(unknown))]

    @functools.cache
    def options(self, position):
        if self.value(self.end, position):
            return []
        return [tuple(self.value(number, position) for number in numbers)
                for numbers, guard in self.moves if not guard or self.value(guard, position)]

    @functools.cache
    def verdict(self, position):
        """Whether the player to move wins, and in how many plies."""
        after = [self.verdict(option) for option in self.options(position)]
        if not after:
            return bool(self.lose and self.value(self.end, position) and self.value(self.lose, position)), 0
        wins = [plies for won, plies in after if not won]
        return (True, min(wins) + 1) if wins else (False, max(plies for _, plies in after) + 1)

    def label(self, position):
        won, plies = self.verdict(position)
        if plies == 0:
            return "end"
        moves = (plies + won) // 2 if self.count_made else (plies + 1 + won) // 2
        return f"{'W' if won else 'L'}{moves}"

    def has_bad_move(self, position):
        return any(self.verdict(reply) == (False, 0) for option in self.options(position)
                   for reply in self.options(option))

    def members(self, name):
        """The starts of a class, or of second_may(1)."""
        return [unknown for unknown in self.starts() if self.label(self.at(unknown)) == name
                or name == "second_may(1)" and self.has_bad_move(self.at(unknown))]


@functools.cache
def compiled(expression):
    return compile(expression, "rules", "eval")


def growing(random):
    end = random.randint(20, 70)
    steps = [f"a + {step}" for step in random.sample(range(1, 6), random.randint(1, 2))]
    moves = tuple(((number,), "") for number in steps + [f"a * {random.randint(2, 3)}"])
    return Game(("a",), moves, f"a >= {end}", ("S",), 1, end - random.randint(0, 3))


def overshooting(random):
    game = growing(random)
    lose = random.choice([f"a > {game.last + random.randint(4, 40)}", "a % 2 == 1", "true"])
    return replace(game, lose=lose, count_made=random.random() < 0.5)


def shrinking(random):
    end, divisor = random.randint(3, 15), random.randint(2, 3)
    division = random.choice([((f"a // {divisor}",), ""), ((f"(a + {divisor - 1}) // {divisor}",), ""),
                              ((f"a // {divisor}",), f"a % {divisor} == 0")])
    moves = (((f"a - {random.randint(1, 4)}",), ""), division)
    return Game(("a",), moves, f"a <= {end}", ("S",), end + 1, 150)


def two_heaps(random):
    end, step, factor = random.randint(25, 45), random.randint(1, 3), random.randint(2, 3)
    grown = random.choice([(f"a * {factor}", f"b * {factor}"), ("a + b", "a + b")])
    moves = tuple((numbers, "") for numbers in
                  [(f"a + {step}", "b"), (grown[0], "b"), ("a", f"b + {step}"), ("a", grown[1])])
    ending = random.choice([f"a + b >= {end}", f"max(a, b) >= {end - 8}", f"a * b >= {3 * end}"])
    return Game(("a", "b"), moves, ending, (str(random.randint(2, 7)), "S"), 1, end)


def remembering(random):
    game = growing(random)
    moves = tuple(((numbers[0], str(index)), f"last != {index}")
                  for index, (numbers, _) in enumerate(game.moves, 1))
    return replace(game, names=("a", "last"), moves=moves, start=("S", "0"))


def periodic(random):
    steps = random.sample(range(1, 7), random.randint(1, 3))
    if random.random() < 0.5:
        moves = tuple(((f"a + {step}",), "") for step in steps)
        return Game(("a",), moves, "a >= 90", ("S",), 1, 89, random.choice(["", "a > 91", "true"]))
    moves = tuple(((f"a - {step}",), f"a >= {step}") for step in steps)
    return Game(("a",), moves, "a == 0", ("S",), 1, 90, random.choice(["", "true"]))


FAMILIES = [growing, overshooting, shrinking, two_heaps, remembering, periodic]


def run(jocus, game, *options):
    done = subprocess.run([jocus, "solve", "-", "--no-store", "--threads", "1", *options],
                          input=game.file(), capture_output=True, encoding="utf-8")
    assert done.returncode in (0, 1), f"{game.file()}{options}\n{done.stderr}"
    return json.loads(done.stdout) if "--json" in options else done.stdout
