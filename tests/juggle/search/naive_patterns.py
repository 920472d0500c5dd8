"""A slow, obvious twin of `jocus patterns`: it tries every table of throws, and knows no graph.

A pattern is a tuple of steps; a step has a hand for each lane; a hand holds pairs (steps, catching lane).
In a synchronous pattern a step is two beats, and a juggler's lanes are left, then right.
"""
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

Hand = tuple[tuple[int, int], ...]
Pattern = tuple[tuple[Hand, ...], ...]
State = tuple[int, ...]


@dataclass
class Request:
    balls: int
    height: int
    steps: range
    jugglers: int = 1
    multiplex: int = 1
    flags: set[str] = field(default_factory=set)
    values: dict[str, str] = field(default_factory=dict)

    @property
    def pace(self) -> int:
        return 2 if "sync" in self.flags else 1

    @property
    def lanes(self) -> int:
        return self.jugglers * self.pace

    def arguments(self) -> list[str]:
        period = f"{self.steps[0] * self.pace}-{self.steps[-1] * self.pace}"
        values = {"jugglers": self.jugglers, "multiplex": self.multiplex, **self.values}
        return [str(self.balls), str(self.height), period, *(f"--{flag}" for flag in sorted(self.flags)),
                *(f"--{name}={value}" for name, value in values.items())]


def tables(request: Request, steps: int) -> Iterator[Pattern]:
    """Those whose throws add up as they must, and leave each slot as often as they land there."""
    lanes, depth = request.lanes, request.height // request.pace
    throws = [(time, lane) for time in range(depth, 0, -1) for lane in range(lanes)]
    hands = [hand for size in range(request.multiplex + 1)
             for hand in itertools.combinations_with_replacement(throws, size)]

    def fill(done: list[Hand], landed: list[int], left: int) -> Iterator[Pattern]:
        slot = len(done)
        if slot == len(landed):
            if left == 0 and landed == [len(hand) for hand in done]:
                yield tuple(tuple(done[at:at + lanes]) for at in range(0, slot, lanes))
            return
        for hand in hands:
            weight, now = sum(time for time, _ in hand), landed.copy()
            for time, lane in hand:
                now[(slot // lanes + time) % steps * lanes + lane] += 1
            if weight <= left and max(now) <= request.multiplex and \
                    all(balls <= len(thrown) for balls, thrown in zip(now, [*done, hand])):
                yield from fill([*done, hand], now, left - weight)

    return fill([], [0] * steps * lanes, request.balls * steps)


def flights(pattern: Pattern) -> Iterator[tuple[int, int, int, int]]:
    return ((step, lane, time, to) for step, hands in enumerate(pattern)
            for lane, hand in enumerate(hands) for time, to in hand)


def states(request: Request, pattern: Pattern) -> list[State]:
    slots = [[0] * (request.height // request.pace * request.lanes) for _ in pattern]
    for step, _, time, to in flights(pattern):
        for later in range(1, time + 1):
            slots[(step + later) % len(pattern)][(time - later) * request.lanes + to] += 1
    return [tuple(state) for state in slots]


def rank(state: State) -> tuple[int, State]:
    return max(state), state[::-1]


def is_ground(request: Request, state: State) -> bool:
    return state[:request.balls] == (1,) * request.balls


def rotations(pattern: Pattern) -> list[Pattern]:
    return [pattern[first:] + pattern[:first] for first in range(len(pattern))]


def spell_part(request: Request, pattern: Pattern, juggler: int) -> str:
    def mark(catcher: int) -> str:
        return "" if catcher == juggler else f"p{catcher + 1}" if request.jugglers > 2 else "p"

    def spell_hand(hand: Hand, lane: int) -> str:
        throws = [f"{time * request.pace:x}" + "x" * ((lane - to) % request.pace) + mark(to // request.pace)
                  for time, to in sorted(hand, key=lambda throw: (-throw[0], -(throw[1] ^ lane)))]
        return f"[{'/'[:request.jugglers - 1].join(throws)}]" if len(hand) > 1 else "".join(throws) or "0"

    own = range(juggler * request.pace, (juggler + 1) * request.pace)
    steps = [",".join(spell_hand(hands[lane], lane) for lane in own) for hands in pattern]
    return " "[:request.jugglers - 1].join(f"({step})" if request.pace == 2 else step for step in steps)


def spell(request: Request, pattern: Pattern) -> str:
    parts = "|".join(spell_part(request, pattern, juggler) for juggler in range(request.jugglers))
    return f"<{parts}>" if request.jugglers > 1 else parts


def is_superprime(request: Request, pattern: Pattern, visited: list[State]) -> bool:
    cycles = [min(state[at:] + state[:at] for at in range(len(state))) for state in visited]
    links = sum(0 < time < request.height for _, _, time, _ in flights(pattern))
    return links == len(set(cycles)) > 1


def is_of_kind(request: Request, pattern: Pattern) -> bool:
    visited = states(request, pattern)
    if request.flags & {"prime", "superprime", "longest"}:
        return len(set(visited)) == len(visited) and \
            ("superprime" not in request.flags or is_superprime(request, pattern, visited))
    return "all" in request.flags or visited.count(min(visited, key=rank)) == 1


def suits_hands(request: Request, pattern: Pattern) -> bool:
    hands = [(lane, hand) for step in pattern for lane, hand in enumerate(step)]
    hold = 2 // request.pace
    sources = {flight for flight in flights(pattern) if flight[2:] != (hold, flight[1])}
    landings = Counter(((step + time) % len(pattern), to) for step, _, time, to in sources)
    return ("squeezes" in request.flags or max(landings.values(), default=0) <= 1) and \
        ("no-clusters" not in request.flags or all(len(set(hand)) == len(hand) for _, hand in hands)) and \
        ("true-multiplex" not in request.flags or
         any(len(hand) > 1 and (hold, lane) not in hand for lane, hand in hands))


def suits_troupe(request: Request, pattern: Pattern) -> bool:
    group = {0}
    for _, (_, lane, _, to) in itertools.product(range(request.jugglers), flights(pattern)):
        pair = {lane // request.pace, to // request.pace}
        group |= pair if pair & group else set()
    roles = [[sorted((lane % request.pace, time, to % request.pace, to // request.pace == juggler)
                     for lane, hand in enumerate(step) if lane // request.pace == juggler
                     for time, to in hand)
              for step in pattern] for juggler in range(request.jugglers)]
    partner = request.values.get("partner", "").split()
    return ("connected" not in request.flags or len(group) == request.jugglers) and \
        ("symmetric" not in request.flags or
         all(any(role[lag:] + role[:lag] == roles[0] for lag in range(len(role))) for role in roles)) and \
        (not partner or any(spell_part(request, turned * len(partner), request.jugglers - 1).split() ==
                            partner * len(pattern) for turned in rotations(pattern)))


def suits_values(request: Request, pattern: Pattern) -> bool:
    heights = {time * request.pace for step in pattern for hand in step for time, _ in hand or [(0, 0)]}
    wanted = {name: {int(height) for height in request.values.get(name, "").split(",") if height}
              for name in ("require", "forbid")}
    endless = spell(request, pattern * 9).replace(" ", "")
    visited = ["".join(map(str, state[::-1])).lstrip("0") for state in states(request, pattern)]
    return wanted["require"] <= heights and not wanted["forbid"] & heights and \
        bool(re.search(request.values.get("include", ""), endless)) and \
        not re.search(request.values.get("exclude", "^$"), endless) and \
        request.values.get("through", visited[0]) in visited


def relatives(request: Request, pattern: Pattern) -> Iterator[Pattern]:
    """The same with the jugglers in every order, and starting anywhere."""
    for order in itertools.permutations(range(request.jugglers)):
        new = [juggler * request.pace + hand for juggler in order for hand in range(request.pace)]
        yield from rotations(tuple(tuple(tuple(sorted((time, new[to]) for time, to in step[new.index(lane)]))
                                         for lane in range(request.lanes)) for step in pattern))


def lines_of(request: Request, pattern: Pattern) -> set[str]:
    turns = rotations(pattern)
    if "rotations" not in request.flags:
        return {spell(request, pattern)} if starts_well(request, pattern) else set()
    return {spell(request, turned) for turned in turns if starts_well(request, turned)}


def starts_well(request: Request, pattern: Pattern) -> bool:
    return ("excited" if is_ground(request, states(request, pattern)[0]) else "ground") not in request.flags


def naive_patterns(request: Request, steps: int) -> list[list[set[str]]]:
    """For each pattern of the answer, the ways in which it may be shown: one if nothing is left to choose."""
    shown: dict[Pattern, list[set[str]]] = {}
    for pattern in tables(request, steps):
        visited = states(request, pattern)
        if rank(visited[0]) == min(map(rank, visited)) and is_of_kind(request, pattern) and \
                suits_hands(request, pattern) and suits_troupe(request, pattern) and \
                suits_values(request, pattern) and (lines := lines_of(request, pattern)):
            alike = rotations(pattern) if "permutations" in request.flags else relatives(request, pattern)
            shown.setdefault(min(alike), []).append(lines)
    return list(shown.values())
