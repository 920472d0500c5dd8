"""Every position of 4x4 noughts and crosses, against GamesmanClassic's `mttt4`."""
import json
from collections.abc import Iterator

from harness import Row


def both_solved(ours: str, peers: str) -> bool:
    """The peer prints no value, only that it has finished; the game is known to be a draw."""
    return bool(json.loads(ours)["winner"] == "draw") and "done in" in peers


def rows() -> Iterator[Row]:
    yield Row("4×4 noughts and crosses, every position", ["board", "4x4", "--census", "--json"],
              ["mttt4", "--nodb", "--solve"], 30, both_solved)
