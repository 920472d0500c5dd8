"""Every view of a state diagram shows the moves that a naive enumeration finds."""
import csv
import itertools
import json
import math
import subprocess
import sys
import unittest
from typing import Iterator, Optional
from xml.etree import ElementTree

JOCUS = sys.argv.pop(1)
Edge = tuple[str, ...]
SPACES: list[tuple[Optional[int], int, int]] = [
    (3, 5, 1), (0, 2, 1), (4, 4, 1), (1, 6, 1), (None, 4, 1), (None, 3, 2), (4, 4, 2), (5, 3, 2), (7, 3, 4)]


def run(*arguments: object) -> str:
    return subprocess.run([JOCUS, "states", *map(str, arguments), "--lang", "en"], check=True,
                          capture_output=True, encoding="utf-8-sig").stdout


def rows(*arguments: object) -> list[list[str]]:
    return list(csv.reader(run(*arguments, "--format", "csv").splitlines()))


def naive_edges(balls: Optional[int], height: int, multiplex: int) -> Iterator[Edge]:
    """By the formula F = (S + sum of 10^T - N) / 10."""
    for digits in itertools.product(range(multiplex + 1), repeat=height):
        if balls not in (None, sum(digits)):
            continue
        state, held = int("".join(map(str, digits))), digits[-1]
        for throws in itertools.combinations_with_replacement(range(height, 0, -1), held):
            after = str((state + sum(10**throw for throw in throws) - held) // 10)
            label = "".join(map(str, throws)) or "0"
            if int(max(after)) <= multiplex:
                yield str(state), f"[{label}]" if held > 1 else label, after
        if balls is None and held < multiplex:
            yield str(state), "+", str(state + 1)
        if balls is None and held > 0:
            yield str(state), "-", str(state - 1)


def table_edges(*arguments: object) -> list[Edge]:
    header, *body = rows(*arguments)
    return [(row[1], throw, body[int(cell) - 1][1]) for row in body
            for throw, cell in zip(header[2:], row[2:]) if cell]


def grid_edges(*arguments: object) -> list[Edge]:
    header, *body = rows(*arguments, "--view", "grid")
    return [(row[0], throw, to) for row in body for to, cell in zip(header[1:], row[1:]) if cell != "×"
            for throw in cell.split()]


def drawn_edges(view: str, *arguments: object) -> list[Edge]:
    picture = ElementTree.fromstring(run(*arguments, "--view", view, "--format", "svg"))
    return [(cell.attrib["data-from"], throw, cell.attrib["data-to"]) for cell in picture.iter()
            for throw in cell.get("data-throw", "").split()]


def listed_edges(*arguments: object) -> list[Edge]:
    return [tuple(edge) for edge in json.loads(run(*arguments, "--json"))["edges"]]


class StateDiagrams(unittest.TestCase):
    def assert_views_show(self, edges: list[Edge], *arguments: object) -> None:
        for shown in table_edges(*arguments), grid_edges(*arguments), drawn_edges("grid", *arguments):
            self.assertCountEqual(shown, edges, arguments)

    def test_views_agree_with_the_formula(self) -> None:
        for balls, height, multiplex in SPACES:
            arguments = "all" if balls is None else balls, height, "--multiplex", multiplex
            edges = list(naive_edges(balls, height, multiplex))
            self.assertCountEqual(listed_edges(*arguments), edges)
            self.assert_views_show(edges, *arguments)

    def test_synchronous_views_agree(self) -> None:
        for arguments, states in ((3, 6), math.comb(6, 3)), (("all", 4), 16), ((3, 4, "--multiplex", 2), 16):
            edges = listed_edges(*arguments, "--sync")
            self.assertEqual(len({edge[0] for edge in edges}), states)
            self.assert_views_show(edges, *arguments, "--sync")

    def test_reducing_leaves_the_branching_states(self) -> None:
        for balls, height in (3, 5), (4, 7), (2, 6), (5, 9):
            edges = listed_edges(balls, height, "--reduced")
            self.assertEqual(len({edge[0] for edge in edges}), math.comb(height - 2, balls - 1))
            moves = {(start, throw): end for start, throw, end in naive_edges(balls, height, 1)}
            used = set()
            for state, throws, end in edges:
                for throw in throws:
                    used.add((state, throw))
                    state = moves[state, throw]
                self.assertEqual(state, end)
            self.assertEqual(used, set(moves))

    def test_the_two_large_sheets(self) -> None:
        for arguments, size in (("all", 8), 256), (("all", 5, "--multiplex", 2), 243):
            widths = [len(row) for row in rows(*arguments, "--view", "grid")]
            self.assertEqual(widths, [size + 1] * (size + 1))


unittest.main()
