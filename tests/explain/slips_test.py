"""Makes each usual slip in a pupil's own program, on random games, and expects it to be named."""
import random
import sys
import unittest
from dataclasses import replace

import twin

JOCUS = sys.argv[1]
GAMES_A_SLIP = 4


def careless(game, position, plies):
    """The recursion that pupils learn, with `any` for both players."""
    if not game.options(position):
        return plies % 2 == 0
    return plies > 0 and any(careless(game, option, plies - 1) for option in game.options(position))


def any_for_all(game):
    return [S for S in game.starts() if careless(game, game.at(S), 4) and not careless(game, game.at(S), 2)]


def other_rounding(game):
    (division,), guard = game.moves[1]
    divisor = int(division[-1])
    other = f"a // {divisor}" if "+" in division else f"(a + {divisor - 1}) // {divisor}"
    return replace(game, moves=(game.moves[0], ((other,), guard))).members("L2")


def without_guards(game):
    return replace(game, moves=tuple((numbers, "") for numbers, _ in game.moves))


class SlipsTest(unittest.TestCase):
    def check(self, slip, family, pupil, condition="L2"):
        seeded, tried = random.Random(slip), 0
        while tried < GAMES_A_SLIP:
            game = replace(family(seeded), questions=(("q", f"all S where {condition}"),))
            wrong, right = pupil(game), game.members(condition)
            if wrong == right:
                continue
            tried += 1
            typed = " ".join(map(str, wrong)) or "none"
            check = twin.run(JOCUS, game, "--answer", typed, "--json", "--lang", "en")["check"]["q"]
            self.assertFalse(check["right"], game.file())
            self.assertIn(slip, [named["id"] for named in check["slips"]], game.file())
            self.assertTrue(check["refutation"])
            for sentence in check["refutation"]:
                value = int(sentence.split()[2])
                missed = "was missed" in sentence
                self.assertEqual((value in right, value in wrong), (missed, not missed))

    def test_any_for_all(self):
        self.check("any_for_all", twin.growing, any_for_all)

    def test_all_for_any(self):
        self.check("all_for_any", twin.two_heaps, lambda game: game.members("L1"), "second_may(1)")

    def test_a_forgotten_not_by_the_first_move(self):
        self.check("sooner_win", twin.growing, lambda game: sorted(game.members("L1") + game.members("L2")))

    def test_rounding(self):
        self.check("rounding", twin.shrinking, other_rounding)

    def test_an_ignored_overshoot(self):
        self.check("overshoot", twin.overshooting, lambda game: replace(game, lose="").members("L2"))

    def test_too_short_a_range(self):
        self.check("short_range", twin.shrinking, lambda game: replace(game, last=49).members("W2"), "W2")

    def test_a_strict_threshold(self):
        self.check("threshold", twin.growing,
                   lambda game: replace(game, end=game.end.replace(">=", ">")).members("L2"))

    def test_an_ignored_ban(self):
        self.check("barred_move", twin.remembering, lambda game: without_guards(game).members("L2"))

    def test_a_missed_move(self):
        self.check("missed_move", twin.two_heaps,
                   lambda game: replace(game, moves=game.moves[1:]).members("W2"), "W2")


unittest.main(argv=sys.argv[:1])
