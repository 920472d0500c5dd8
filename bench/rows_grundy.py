"""Grundy values against ogsolve (beling/impartial-games) and the analyser of tczajka/octal-games."""
import json
import re
import shutil
from collections.abc import Iterator

from harness import Row

# The analyser never stops by itself, so it is stopped once it has reported on 2^20 heaps.
TO_2_20 = r"exec 3< <(exec octal-games grundy); grep -m 1 '^n=2^20 ' <&3; kill $!"


def same_last_value(ours: str, peer: str) -> bool:
    found = re.search(r"nimber of \d+: (\d+)", peer)
    return found is not None and json.loads(ours)["values"] == [int(found[1])]


def same_facts(ours: str, peer: str) -> bool:
    facts = json.loads(ours)
    rare = facts["rare"] + 1  # the peer counts heap 0
    return (f"G[{facts['greatest_at']}]={facts['greatest']} rare_mask={facts['mask']:x} num_rare={rare} "
            f"last_rare={facts['last_rare']}") in peer


def ogsolve_row(kind: str, code: str, last: int, method: str, goal: float, *options: str) -> Row:
    """The last value depends on those before it, so neither side can skip any."""
    return Row(" ".join([f"{kind}: {code} to {last}", *options]),
               ["grundy", code, "--from", str(last), "--to", str(last), "--json", *options],
               ["ogsolve", code, "-m", method, "-n", str(last)], goal, same_last_value)


def rows() -> Iterator[Row]:
    yield ogsolve_row("Sparse Grundy values", "0.6", 1 << 20, "rc", 10)
    yield Row("Sparse Grundy values: Grundy's game to 2^20",
              ["grundy", "grundy", "--to", str((1 << 20) - 1), "--summary", "--json"],
              ["bash", "-c", TO_2_20] if shutil.which("octal-games") else ["octal-games"], 10, same_facts)
    yield ogsolve_row("A long period", "0.354", 20126200, "rc", 10)
    yield ogsolve_row("Dense Grundy values", "0.007", 1 << 17, "naive", 5)
    for code, method in ("0.36", "rc"), ("0.774", "rc"), ("0.104", "rc2"), ("0.106", "rc2"):
        yield ogsolve_row("Other sparse codes", code, 1 << 20, method, 10)
    for code in "0.004", "0.76":
        yield ogsolve_row("Other dense codes", code, 1 << 16, "naive", 5)
    for options in ("--threads", "1"), ("--cpu", "avx2"), ("--cpu", "plain"):
        yield ogsolve_row("Part of the machine", "0.6", 1 << 20, "rc", 1, *options)
        yield ogsolve_row("Part of the machine", "0.007", 1 << 17, "naive", 1, *options)
