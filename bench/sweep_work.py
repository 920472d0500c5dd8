"""What the sweep times. To add a row, add a line to WORK; its formats are found by trying."""
import json
import random
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness import JOCUS, ROOT

Size = int | str


@dataclass(frozen=True)
class Work:
    line: str  # the arguments of jocus. {} is the size; a word of INPUTS is a file made at that size
    sizes: tuple[Size, Size, Size]  # small, usual, and ten times the usual
    growth: float = 10  # of the job between the last two, where the size of the output does not show it
    status: int = 0
    only_documents: bool = False  # its other formats would repeat the table of another row

    @property
    def command(self) -> str:
        return self.line.split()[0]


WORK = [
    Work("exam statement.txt", (41, 317, 3170), only_documents=True),
    Work("exam statement.txt --explain", (41, 317, 3170)),
    Work("exam statement.txt --table", (41, 317, 3170)),
    Work("exam two-heaps.txt --table", (50, 95, 300)),
    Work("exam two-heaps.txt --explain --python --why=11 '--answer=20: 11'", (50, 95, 950), status=1),
    Work("exam words.txt --explain --tree=19", (3, 12, 120)),
    Work("exam demo.txt --tree=9 --full --depth={}", (2, 3, 5)),
    Work("solve '--moves=+2 +5 *3' '--end=>={}'", (41, 317, 3170), only_documents=True),
    Work("solve '--moves=-3 -4 /2' '--end=<={}' --explain --python", (11, 87, 870)),
    Work("solve '--moves=+2 +5 *3' '--end=>={}' --table", (41, 3170, 31700)),
    Work("solve '--moves=+1 *3' '--end=>={}' --heaps=3 --table --summary",
         (20, 100, 215), only_documents=True),
    Work("solve '--moves=+2 *3' '--end=>={}' '--start=5, S' --play --hint '--from=5, 4'",
         (41, 317, 1000), only_documents=True),
    Work("solve '--moves=+1 +2' '--end=>={}' --tree=1", (7, 13, 22)),
    Work("solve '--moves=+1 *2' '--end=>={}' '--start=7, S' --ask=L5", (20, 100, 1000), only_documents=True),
    Work("solve '--moves=+1 *2' '--end=>={}' --heaps=3", (10, 45, 97), only_documents=True),
    Work("solve no-repeat.game --explain", (47, 470, 4700)),
    Work("solve cycles.game", (12, 3000, 30000), only_documents=True),
    Work("solve swap.game --table --summary", (20, 300, 950), only_documents=True),
    Work("solve divisors.game", (30, 1000, 10000), growth=32, only_documents=True),
    Work("solve wythoff.game", (10, 100, 215), only_documents=True),
    Work("solve fibonacci.game", (10, 100, 215), only_documents=True),
    Work("worksheet --variants={} --seed=5 --keys", (1, 30, 300)),
    Work("worksheet --names=class.csv --family=all --solutions", (1, 30, 300)),
    Work("worksheet --variants={} --like=problem.game", (1, 30, 300)),
    Work("audit bank.jsonl", (3, 100, 1000)),
    Work("board {}", ("3x3", "3x4", "4x4"), growth=87),
    Work("board {} --census", ("2x3", "3x4", "3x5"), growth=25),
    Work("board 3x3 --tree --full --depth={}", (1, 2, 3)),
    Work("board {} --play --hint --move=b2", ("3x3", "3x4", "4x4"), growth=87),
    Work("graph moves.csv", (5, 30, 300)),
    Work("graph moves.csv --misere", (100, 3000, 30000)),
    Work("graph maze.csv --tree=p0 --full --depth={}", (2, 4, 7)),
    Work("heaps dawson {} 17 40", (9, 300, 3000)),
    Work("heaps kayles {} 2", (3, 9, 90)),
    Work("heaps 0.137 {} 9 --explain", (9, 90, 900)),
    Work("heaps 0.07 {} --misere", (9, 40, 60), growth=100),
    Work("heaps kayles {} --table", (8, 25, 36)),
    Work("heaps kayles {} --tree", (4, 7, 10)),
    Work("heaps kayles {} --play --hint", (9, 60, 600)),
    Work("heaps take:1,2 --review=REVIEW", (6, 40, 400)),
    Work("grundy {}", ("0.77", "0.127", "0.16"), growth=100),
    Work("grundy 0.161 --to={}", (50, 10000, 100000)),
    Work("grundy 0.644 --to={} --b-file", (50, 10000, 100000)),
    Work("grundy 0.64 --to={} --summary", (50, 100000, 1000000)),
    Work("grundy --survey={} --to=2000", ("0.7?", "0.1??", "0.???")),
    Work("quotient 0.07 --to={}", (10, 23, 31), growth=100),
    Work("quotient 0.07 --table --to={}", (10, 19, 25)),
    Work("quotient 0.137 --genus --to={}", (8, 32, 48), growth=100),
    Work("siteswap PATTERN", (3, 12, 120)),
    Work("siteswap PATTERN --picture=ladder", (3, 12, 120)),
    Work("siteswap {} --balls=5 --limit=100000", ("7??", "9????", "9?????")),
    Work("states {}", ("2 4", "3 6", "4 9")),
    Work("states {} --view=grid", ("2 4", "3 7", "4 9")),
    Work("states {} --view=table", ("3 5", "5 10", "6 14")),
    Work("transition {}", ("3 51", "5 91", "9 h1")),
    Work("transition 4 71 --limit=100000 --length={}", (2, 5, 7)),
    Work("patterns 4 9 {}", (3, 7, 9)),
    Work("patterns 4 8 {} --sync --multiplex=2", (2, 4, 6)),
    Work("patterns 6 4 {} --jugglers=2", (2, 4, 5)),
    Work("patterns 4 9 {} --count --by-period", ("1-3", "1-30", "1-300"), growth=100),
    Work("patterns 5 9 20 --random={}", (3, 100, 1000)),
    Work("patterns 3 {} - --longest", (5, 7, 9), growth=100),
    Work("merge listing-shards.json", (5, 8, 10)),
    Work("merge count-shards.json", (2, 16, 160)),
    Work("merge survey-shards.json", ("0.7?", "0.1??", "0.???")),
    Work("store list", (1, 20, 200)),
    Work("store export --file=copy.sqlite", (1, 20, 200)),
    Work("store import --file=filled.sqlite", (1, 20, 200)),
    Work("store remove --all", (1, 20, 200)),
    Work("help {}", ("merge", "solve", "")),
]


def jocus(*words: str) -> str:
    return subprocess.run([JOCUS, *words], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def example(name: str, changes: dict[int, int]) -> str:
    text = (ROOT / "examples" / name).read_text(encoding="utf-8")
    for old, new in changes.items():
        text = text.replace(f" {old}", f" {new}")
    return text


def word_game(count: int) -> str:
    chance = random.Random(1)
    words = {"".join(chance.choices("АБВГ", k=9)) + "Я" * chance.randint(0, 1) + "Ю" for _ in range(count)}
    rules = example("words.txt", {}).split("Задание")[0]
    return f"{rules}Задание 1. Кто выигрывает при наборе слов {{{', '.join(sorted(words))}}}?\n"


def bank(count: int) -> str:
    sheets = json.loads(jocus("worksheet", f"--variants={count}", "--family=all", "--json"))
    rows = [{"statement": variant["statement"],
             **{name: " ".join(map(str, answer["values"])) for name, answer in variant["answers"].items()}}
            for variant in sheets["variants"]]
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def moves(count: int) -> str:
    """Mostly short steps forward, and a few back."""
    chance = random.Random(1)
    return "".join(f"p{here},p{min(max(here + step, 0), count)}\n"
                   for here in range(count) for step in (1, chance.choice((-3, 2, 3, 4, 5))))


def shards(count: int, *words: str) -> str:
    return "".join(jocus(*words, f"--shard={part + 1}/{count}", "--json", "--no-store")
                   for part in range(count))


def pattern(period: int) -> str:
    """A cascade of five, with neighbouring throws swapped at random."""
    chance = random.Random(1)
    throws = [5] * period
    for beat in chance.choices(range(period - 1), k=period):
        if throws[beat] > 1 and throws[beat + 1] < 9:
            throws[beat], throws[beat + 1] = throws[beat + 1] + 1, throws[beat] - 1
    return "".join(map(str, throws))


def game(*lines: str) -> Callable[[str], str]:
    return lambda size: "\n".join(lines).format(size) + "\n"


# Files, each made from the size.
INPUTS: dict[str, Callable[[str], str]] = {
    "statement.txt": lambda size: example("demo.txt", {223: int(size), 222: int(size) - 1}),
    "demo.txt": lambda _: example("demo.txt", {}),
    "two-heaps.txt": lambda size: example("overshoot.txt",
                                          {70: int(size) + 21, 50: int(size), 43: int(size) - 7}),
    "words.txt": lambda size: word_game(int(size)),
    "problem.game": lambda _: example("two-heaps.game", {}),
    "no-repeat.game": lambda size: example("no-repeat.game", {47: int(size)}).replace("..46", f"..{size}"),
    "cycles.game": game("position a", "move a += k for k in 2..3 if a + k <= {0}", "move a -= 1 if a > 0",
                        "end a == {0}", "start S for S in 0..{0}", "ask wins: count where first()"),
    "swap.game": game("position a, b", "move a += 1", "move a = b, b = a",
                      "end a + b >= {0}", "start S, K for S in 1..{0}, K in 1..{0}"),
    "divisors.game": game("position a", "move a -= k for k in 1..a // 2 if a % k == 0",
                          "start S for S in 1..{0}", "ask lost: count where second()"),
    "wythoff.game": game("position a, b", "move a -= k for k in 1..a", "move b -= k for k in 1..b",
                         "move a -= k, b -= k for k in 1..min(a, b)",
                         "start S, K for S in 0..{0}, K in 0..{0}", "ask lost: all S where second()"),
    "fibonacci.game": game("position a, most", "move a -= k, most = 2 * k for k in 1..min(a, most)",
                           "start S, S - 1 for S in 2..{0}", "ask lost: all S where second()"),
    "class.csv": lambda size: "".join(f"Ученик {number}\n" for number in range(int(size))),
    "bank.jsonl": lambda size: bank(int(size)),
    "moves.csv": lambda size: moves(int(size)),
    "maze.csv": lambda _: moves(50),
    "listing-shards.json": lambda size: shards(8, "patterns", "4", "9", size),
    "count-shards.json": lambda size: shards(int(size), "patterns", "3", "8", "-", "--prime", "--count"),
    "survey-shards.json": lambda size: shards(4, "grundy", f"--survey={size}", "--to=500"),
}
# Likewise, arguments that are too long to write out.
ARGUMENTS: dict[str, Callable[[str], str]] = {
    "PATTERN": lambda size: pattern(int(size)),
    "REVIEW": lambda size: ", ".join(str(heap) for heap in range(int(size), 0, -1)),
}


def fill_store(entries: int, copy: Path) -> None:
    """In the store that the environment names, and in a copy of it."""
    jocus("store", "remove", "--all")
    for step in range(entries):
        jocus("grundy", f"0.6{step + 1:o}1", "--to=2000", "--summary", "--save-every=1e-6")
    copy.unlink(missing_ok=True)
    jocus("store", "export", f"--file={copy}")


def restore_store(action: str, copy: Path) -> None:
    """Gives a run the store that the first one met: empty for an import, and otherwise filled."""
    if action == "import":
        jocus("store", "remove", "--all")
    elif action == "remove":
        jocus("store", "import", f"--file={copy}")
