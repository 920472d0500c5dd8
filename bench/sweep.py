"""Times every command in every format that it has, at three sizes, through the program and the page.

The rows are those of sweep_work.py whose lines hold all the given words. The word `program` leaves out the
page, and `formats=text,json` the other formats. Both sides run on one thread. The sweep fails if a run
does, if the two sides end differently, or if the rows miss a command, or a format in which an example
from the command's help can be written.
"""
import contextlib
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import page
from harness import JOCUS, ROOT
from sweep_work import ARGUMENTS, INPUTS, WORK, Work, fill_store, jocus, restore_store

SAYS_NO, BAD_INPUT, LIMIT = 1, 2, 3
SECONDS_A_RUN = 0.02  # a shorter run is repeated for this long
MOST_SECONDS = 60
NOTICEABLE_SECONDS = 0.02  # below this, ratios tell of start-up and noise
WORST_SHOWN = 12
DOCUMENTS = {"text", "md", "html", "fragment", "json"}
FILLED_STORE = "filled.sqlite"
ONLY_IN_PROGRAM = {"store", "pdf"}  # the page prints instead
# The library's format, and the file that the page makes of it, where they are not the format's own name.
IN_PAGE = {"png": ("svg", "png"), "text": ("text", "txt"), "fragment": ("fragment", "html")}


@dataclass
class Result:
    """Of one work in one format. The lists go by size, and stop short where a limit refuses it."""
    work: Work
    format: str
    program: list[float] = field(default_factory=list)
    page: list[float] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)  # of the output

    @property
    def is_whole(self) -> bool:
        return len(self.program) == len(self.work.sizes)

    def job_growth(self) -> float:
        return max(self.work.growth, self.sizes[2] / max(self.sizes[1], 1))

    def excess(self, times: list[float]) -> float:
        """How much faster than the job the time grew. The small size stands for the start-up."""
        if len(times) < 3 or times[2] < NOTICEABLE_SECONDS:
            return 0
        small, usual, large = times
        return (large - small) / max(usual - small, small / 2) / self.job_growth()

    def __str__(self) -> str:
        program, in_page = (" / ".join(f"{1000 * seconds:.1f}" for seconds in times)
                            for times in (self.program, self.page))
        growth = (f"{self.program[2] / self.program[1]:.1f}× for {self.job_growth():.0f}×" if self.is_whole
                  else "past a limit")
        return (f"| `{self.work.line}` | {self.format} | {program} | {in_page} | {growth} "
                f"| {self.sizes[-1] // 1000:,} |")


def documented_formats() -> list[str]:
    table = (ROOT / "docs/commands.md").read_text(encoding="utf-8").split("## Formats")[1].split("\n## ")[0]
    rows = "".join(line.split("|")[1] for line in table.splitlines() if line.startswith("|"))
    return [*re.findall(r"`(\w+)`", rows), "fragment"]


def run_program(words: list[str], folder: Path) -> tuple[float, int, int]:
    """The seconds, the status and the size of the output."""
    with tempfile.TemporaryFile() as output:
        (folder / "copy.sqlite").unlink(missing_ok=True)
        if words[0] == "store" and (folder / FILLED_STORE).exists():
            restore_store(words[1], folder / FILLED_STORE)
        started = time.perf_counter()
        process = subprocess.Popen([JOCUS, *words, "--threads=1", f"--time={MOST_SECONDS}"], cwd=folder,
                                   stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.DEVNULL)
        status = process.wait()
        return time.perf_counter() - started, status, output.tell()


def prepare(work: Work, size: str, folder: Path) -> tuple[list[str], dict[str, str]]:
    """The arguments, and the files that they name, which are also left in the folder."""
    line = work.line.format(size)
    files = {name: make(size) for name, make in INPUTS.items() if re.search(rf"[ =]{name}\b", line)}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    for name, make in ARGUMENTS.items():
        line = line.replace(name, shlex.quote(make(size))) if name in line else line
    if work.command == "store":
        fill_store(int(size), folder / FILLED_STORE)
    return shlex.split(line), files


def add_size(result: Result, words: list[str], files: dict[str, str], folder: Path,
             browser: page.Page | None) -> None:
    asked = [*words, f"--format={result.format}", *([] if words[0] == "store" else ["--no-store"])]
    seconds, status, size = run_program(asked, folder)
    if status == BAD_INPUT and not result.program or status == LIMIT and seconds < MOST_SECONDS:
        return
    if status != result.work.status:
        raise SystemExit(f"Status {status} from: jocus {shlex.join(asked):.200}")
    repeats = [run_program(asked, folder)[0] for _ in range(int(SECONDS_A_RUN / seconds))]
    result.program.append(statistics.median([seconds, *repeats]))
    result.sizes.append(size)
    if browser and not ONLY_IN_PROGRAM & {words[0], result.format}:
        source, extension = IN_PAGE.get(result.format, (result.format, result.format))
        timing = browser.time([*words, f"--format={source}"], files, SECONDS_A_RUN, extension)
        if timing.status != status:
            raise SystemExit(f"The page ends with status {timing.status} on: {shlex.join(asked):.200}")
        result.page.append(timing.seconds)


def time_work(work: Work, formats: list[str], folder: Path, browser: page.Page | None) -> list[Result]:
    results = [Result(work, name) for name in formats if name in DOCUMENTS or not work.only_documents]
    for step, size in enumerate(work.sizes):
        words, files = prepare(work, str(size), folder)
        for result in results:
            if len(result.program) == step:
                add_size(result, words, files, folder, browser)
    return [result for result in results if result.program]


def formats_of_examples(command: str, formats: list[str], folder: Path) -> set[str]:
    found = set()
    for example in json.loads(jocus("help", command, "--json"))["examples"]:
        line = re.sub(r" -o \S+", "", example["line"]).replace(" examples/", f" {ROOT}/examples/")
        found |= {name for name in formats if name not in found and
                  run_program([*shlex.split(line)[1:], f"--format={name}"], folder)[1] <= SAYS_NO}
    return found


def gaps(results: list[Result], commands: list[str], formats: list[str], folder: Path) -> list[str]:
    covered = {(result.work.command, result.format) for result in results if result.is_whole}
    needed = {(command, name) for command in commands
              for name in formats_of_examples(command, formats, folder)}
    return [f"No row times `{command}` as {name} at all three sizes."
            for command, name in sorted(needed - covered)]


def print_table(title: str) -> None:
    print(f"\n{title}\n\n| Work | Format | Program, ms | Page, ms | Growth, time for job | Output, kB |\n"
          "|---|---|---|---|---|---|")


def print_worst(title: str, results: list[Result], badness: Callable[[Result], float]) -> None:
    print_table(title)
    for result in sorted(results, key=badness, reverse=True)[:WORST_SHOWN]:
        if badness(result) > 1:
            print(result)


def summarise(results: list[Result]) -> None:
    whole = [result for result in results if result.is_whole]
    print_worst("Slowest at ten times the usual size", whole,
                lambda result: max(result.program + result.page) / NOTICEABLE_SECONDS)
    print_worst("Growing faster than the job, on either side", whole,
                lambda result: max(result.excess(result.program), result.excess(result.page)))
    print_worst("Slowest in the page, against the program", [result for result in whole if result.page],
                lambda result: result.page[2] / result.program[2] * (result.page[2] > NOTICEABLE_SECONDS))
    print(f"\n{len(results)} rows, of which {len(results) - len(whole)} stop at a limit.\n\n"
          "| Side | Size | Runs | Median, ms | Nine in ten, ms | Slowest, ms |\n|---|---|---|---|---|---|")
    for side in ("program", "page"):
        for step, size in enumerate(("small", "usual", "ten times")):
            timed = [getattr(result, side) for result in results]
            times = sorted(1000 * seconds[step] for seconds in timed if step < len(seconds))
            if times:
                print(f"| {side} | {size} | {len(times)} | {statistics.median(times):.1f} "
                      f"| {times[len(times) * 9 // 10]:.0f} | {times[-1]:.0f} |")


def main(words: list[str]) -> int:
    chosen = [word.split("=")[1].split(",") for word in words if word.startswith("formats=")]
    formats = chosen[0] if chosen else documented_formats()
    filters = [word for word in words if word != "program" and not word.startswith("formats=")]
    works = [work for work in WORK if all(word in work.line for word in filters)]
    commands = [entry["name"] for entry in json.loads(jocus("help", "--json"))["commands"]]
    faults = [f"No row times `{name}`." for name in commands if all(work.command != name for work in WORK)]
    results: list[Result] = []
    with tempfile.TemporaryDirectory() as scratch, \
            (contextlib.nullcontext() if "program" in words else page.opened()) as browser:
        os.environ["XDG_DATA_HOME"] = scratch
        print_table("Small / usual / ten times the usual")
        for work in works:
            rows = time_work(work, formats, Path(scratch), browser)
            print(*rows, sep="\n", flush=True)
            results += rows
            faults += [f"`{work.line}` runs in no format."] * (not rows and not chosen)
        swept = [name for name in commands if all(work in works for work in WORK if work.command == name)]
        faults += gaps(results, swept, formats, Path(scratch))
    summarise(results)
    print(*faults, sep="\n", file=sys.stderr)
    return 1 if faults else 0
