"""Reads the written solutions of random games as an examiner would, checking each claim that they make."""
import collections
import contextlib
import functools
import io
import math
import os
import random
import re
import sys
import unittest
from dataclasses import replace

import twin

JOCUS = sys.argv[1]
GAMES_A_FAMILY = int(os.environ.get("JOCUS_GAMES", 5))
QUESTIONS = (("19", "min S where second_may(1)"), ("20", "all S where W2"), ("21", "minmax S where L2"),
             ("22", "count, largest 2 S descending where second()"),
             ("23", "sum S % 7 where first(3) and not first_may(1) and winning_moves == 1"))
CLAUSE = (r"((?:never )?leads to (?:W1 or W2|W1–W3|[WL]\d|a position with a winning finish)"
          r"|\w+ at once|leaves the opponent no move)(?: if (.*?),)?(?: that is,)?"
          r" (?:when (.*?)(?:: the reply.*)?|(?:for all|for none|but none|from).*)")
STEP = r"The move (.*?)(?: \(allowed if (.*?)\))? gives (.*?) and ((?:wins|loses|leads|leaves|never) .*)\."
VERDICT = r"S = (\d+)[^:.]*: (?:this is too quick, as )?(\w+) wins (?:with)?in (\d+)"
POSITION = r"(?:\(-?\d+(?:, -?\d+)+\)|-?\d+)"
REPLY = rf"gets ({POSITION}) \S+ then \w+ plays (.*?)(?:,| and) gets ({POSITION})"


def position(spelled):
    return tuple(map(int, re.findall(r"-?\d+", spelled)))


def progression(match):
    first, second, last = map(int, match.groups())
    return ", ".join(map(str, range(first, last + 1, second - first)))


IN_PYTHON = [(r"(\d+), (\d+), …, (\d+)", progression), (r"(\d)S", r"\1*S"), ("−", "-"), ("·", "*"),
             ("²", "**2"), ("⌊", "floor("), ("⌈", "ceil("), ("[⌋⌉]", ")"), ("≥", ">="), ("≤", "<="),
             (r" = (-?\d+(?:, -?\d+)*)", r" in [\1]"), ("≠", "!="),
             (r"(^| and | or )((?:(?! and | or ).)+) is (even|odd)", r"\1(\2) % 2 == \3"),
             (r" is divisible by (\d+)", r" % \1 == 0")]


@functools.cache
def translated(formula):
    for spelled, python in IN_PYTHON:
        formula = re.sub(spelled, python, formula)
    return twin.compiled(formula)


def evaluate(formula, unknown):
    """A formula, a condition or a set, as the solution spells them."""
    names = {"S": unknown, "floor": math.floor, "ceil": math.ceil, "even": 0, "odd": 1}
    return eval(translated(formula), names)


class SolutionsTest(unittest.TestCase):
    checked = collections.Counter()

    @classmethod
    def setUpClass(cls):
        seeded = random.Random(19)
        cls.games = [replace(family(seeded), questions=QUESTIONS)
                     for family in twin.FAMILIES for _ in range(GAMES_A_FAMILY)]
        cls.data = [twin.run(JOCUS, game, "--explain", "--json") for game in cls.games]
        cls.texts = [twin.run(JOCUS, game, "--explain", "--lang", "en") for game in cls.games]

    def each(self, results, check):
        for game, result in zip(self.games, results):
            with self.subTest(game.file()):
                check(game, result)

    def assert_often(self, *kinds):
        for kind in kinds:
            self.assertGreaterEqual(self.checked[kind], GAMES_A_FAMILY // 2, kind)

    def does(self, game, verb, target):
        """Whether a move to `target` does what a clause of a step says."""
        won, plies = game.verdict(target)
        ended = game.value(game.end, target)
        if verb.startswith("leads to a position"):
            return any(game.verdict(reply) == (False, 0) for reply in game.options(target))
        if verb.startswith("leads to"):
            names = re.findall(r"[WL]\d", verb)
            return game.label(target) in (["W1", "W2", "W3"] if "–" in verb else names)
        return plies == 0 and {"wins at once": ended and not won, "loses at once": won,
                               "leaves the opponent no move": not ended}[verb]

    def check_move(self, game, before, sign, after):
        """The move is legal, and its sign, such as b×2, says what it does."""
        self.assertIn(after, game.options(before))
        name, operator, operand = re.fullmatch(r"(\w?)([+−×÷→])(.*)", sign).groups()
        slot = game.names.index(name or "a")
        old, amount = before[slot], game.value(operand, before)
        results = {"+": [old + amount], "−": [old - amount], "×": [old * amount], "→": [amount]}
        self.assertIn(after[slot], results.get(operator) or [old // amount, -(-old // amount)], sign)

    def check_clause(self, game, clause, targets, candidates):
        verb, reason, values = re.fullmatch(CLAUSE, clause).groups()
        true = [S for S, target in targets.items() if self.does(game, verb.removeprefix("never "), target)]
        said = [S for S in candidates if "for all these" in clause or values and evaluate(values, S)]
        self.assertEqual(said, true, clause)
        if reason:
            live = [S for S, target in targets.items() if "at once" in verb or game.options(target)]
            self.assertEqual([S for S in live if evaluate(reason.rpartition(": ")[2], S)], true, clause)
            self.checked["reason"] += 1

    def check_step(self, game, step, candidates):
        sign, guard, target, clauses = re.fullmatch(STEP, step).groups()
        targets = {S: evaluate(target, S) for S in candidates if not guard or evaluate(guard, S)}
        targets = {S: numbers if isinstance(numbers, tuple) else (numbers,) for S, numbers in targets.items()}
        for S, numbers in targets.items():
            self.check_move(game, game.at(S), sign, numbers)
        for clause in re.split(r"; (?=wins|loses|leads)", clauses):
            self.check_clause(game, clause, targets, candidates)

    def check_classes(self, game, data):
        left = game.starts()
        for rung in data["explanation"][0]["classes"]:
            members = game.members(rung["class"])
            self.assertEqual([S for first, last in rung["ranges"] for S in range(first, last + 1)], members)
            for step in rung["steps"]:
                self.check_step(game, step, game.starts() if "may" in rung["class"] else left)
            left = [S for S in left if S not in members]
            self.checked["derived" if rung["steps"] else "listed"] += 1

    def test_classes_and_their_inequalities(self):
        self.each(self.data, self.check_classes)
        self.assert_often("reason")
        self.assertGreater(self.checked["derived"], 5 * self.checked["listed"])

    def check_prose(self, game, text):
        for spelled, label in re.findall(rf"({POSITION}) \[(\w+)\]", text):
            self.assertEqual(game.label(position(spelled)), label, spelled)
            self.checked["label"] += 1
        for name, values in re.findall(r"(?:So|so|the class) ([WL]\d)(?: is|:) (.*?)\.(?: |$)", text, re.M):
            if "S " in values and "so on" not in values:
                said = [S for S in game.starts() if evaluate(values, S)]
                self.assertEqual(said, game.members(name), values)
        for before, sign, after in re.findall(REPLY, text):
            self.check_move(game, position(before), sign, position(after))
            self.assertEqual(game.verdict(position(after)), (False, game.verdict(position(before))[1] - 1))
            self.checked["reply"] += 1
        for line in re.findall(rf"{POSITION}(?: → {POSITION} \([\w ]+\))+", text):
            play = [position(spelled) for spelled in re.findall(POSITION, line)]
            self.assertTrue(all(after in game.options(before) for before, after in zip(play, play[1:])), line)
            self.assertEqual(line.endswith("wins)"), game.verdict(play[-1]) == (False, 0), line)
            self.checked["line"] += 1
        for S, winner, moves in re.findall(VERDICT, text):
            self.assertEqual(game.label(game.at(int(S))), {"Petya": "W", "Vanya": "L"}[winner] + moves)
            self.checked["verdict"] += 1

    def test_positions_moves_and_plays(self):
        self.each(self.texts, self.check_prose)
        self.assert_often("label", "reply", "line", "verdict")

    def check_period(self, game, data):
        period = data["explanation"][0].get("period")
        if not period:
            return
        text = self.texts[self.games.index(game)].replace("−", "-")
        length, remainders = period["length"], period["losing_remainders"]
        outward = -1 if period["growing"] else 1
        for S in range(period["from"], period["from"] + 200 * outward, outward):
            self.assertEqual(not game.verdict((S,))[0], S % length in remainders, S)
        zone = re.search(r"holds for a move from (.*?)\.", text)
        advice = {int(left): int(move) for left, move in re.findall(r"^ *(\d+) +([+-]\d+)$", text, re.M)}
        for move, reply in re.findall(r"([+-]\d+) with ([+-]\d+)", text):
            advice[(remainders[0] + int(move)) % length] = int(reply)
        for S in game.starts():
            if S % length in advice and (not zone or evaluate(zone[1], S)):
                self.assertIn((S + advice[S % length],), game.options((S,)))
                self.assertFalse(game.verdict((S + advice[S % length],))[0], S)
                self.checked["advice"] += 1

    def test_periods_and_their_rules(self):
        self.each(self.data, self.check_period)
        self.assert_often("advice")

    def check_program(self, game, data):
        printed = io.StringIO()
        with contextlib.redirect_stdout(printed):
            exec(data["python"], {})
        found = {name: [int(value) for value in values.split()]
                 for name, values in (line.split(":") for line in printed.getvalue().splitlines())}
        self.assertEqual(found, {name: answer["values"] for name, answer in data["answers"].items()})
        self.assertEqual(found["20"], game.members("W2"))

    def test_programs_find_the_answers(self):
        self.each(self.data, self.check_program)


unittest.main(argv=sys.argv[:1])
