"""Runs transcripts of the program: transcripts.py JOCUS FILE...

A transcript is a .cases file, or the ```console blocks of a Markdown page:

    # a comment
    $ jocus graph - --json <<END     a bash command, run in an empty folder that has examples/
    a,b
    END
    = {"winner": "first"}            part of the JSON answer
    ? 2                              the exit status (default 0)
    ! some words                     must not be printed
    any other words                  must be printed, on either stream; "…" skips anything

In Markdown every line after a command is plain words, and a command that shows words may end with any
of the program's own statuses.
"""
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Case:
    place: str
    command: str
    statuses: tuple = (0,)
    data: list = field(default_factory=list)
    shown: list = field(default_factory=list)
    absent: list = field(default_factory=list)


def transcript_lines(path):
    inside = path.suffix != ".md"
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if path.suffix == ".md" and line.startswith("```"):
            inside = line == "```console"
        elif inside:
            yield number, line


def read_cases(path):
    cases = []
    lines = transcript_lines(path)
    for number, line in lines:
        if line.startswith("$ "):
            command = line[2:]
            while command.endswith("\\"):
                command += "\n" + next(lines)[1]
            if document := re.search(r"<<'?(\w+)", command):
                while not command.endswith("\n" + document[1]):
                    command += "\n" + next(lines)[1]
            cases.append(Case(f"{path.name}:{number}", command))
        elif not line.strip() or line.startswith("#") and path.suffix != ".md":
            continue
        elif path.suffix == ".md":
            cases[-1].shown.append(line)
            cases[-1].statuses = (0, 1, 2, 3)
        elif line.startswith("= "):
            cases[-1].data.append(json.loads(line[2:]))
        elif line.startswith("? "):
            cases[-1].statuses = (int(line[2:]),)
        elif line.startswith("! "):
            cases[-1].absent.append(line[2:])
        else:
            cases[-1].shown.append(line)
    return cases


def contains(whole, part):
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(key in whole and contains(whole[key], part[key])
                                               for key in part)
    if isinstance(part, list):
        return isinstance(whole, list) and len(whole) == len(part) and all(map(contains, whole, part))
    return json.dumps(whole) == json.dumps(part)


def squeeze(text):
    return " ".join(text.split())


def faults(case, run):
    printed = squeeze(run.stdout + "\n" + run.stderr)
    if run.returncode not in case.statuses or "Sanitizer" in run.stderr or "runtime error" in run.stderr:
        yield f"exit status {run.returncode}"
    for part in case.data:
        try:
            if not contains(json.loads(run.stdout), part):
                yield f"the JSON lacks {json.dumps(part, ensure_ascii=False)}"
        except ValueError:
            yield "the output is not JSON"
    for line in case.shown:
        if not re.search(".*".join(re.escape(squeeze(piece)) for piece in line.split("…")), printed):
            yield f"not printed: {line}"
    yield from (f"printed: {line}" for line in case.absent if squeeze(line) in printed)


def run_cases(jocus, cases, timeout=120):
    """Runs the cases in turn in one folder, so that one may read what another wrote."""
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bin").mkdir()
        Path(folder, "bin/jocus").symlink_to(Path(jocus).resolve())
        Path(folder, "examples").symlink_to(ROOT / "examples")
        environment = {**os.environ, "PATH": f"{folder}/bin:{os.environ['PATH']}", "LC_ALL": "C.UTF-8",
                       "XDG_DATA_HOME": f"{folder}/store"}
        for case in cases:
            run = subprocess.run(["bash", "-o", "pipefail", "-c", case.command], cwd=folder, env=environment,
                                 stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                                 errors="replace", timeout=timeout)
            if found := list(faults(case, run)):
                failed += 1
                print(f"{case.place}: {case.command}", *found, run.stdout[:2000], run.stderr[:2000], sep="\n")
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(run_cases(sys.argv[1], [case for name in sys.argv[2:] for case in read_cases(Path(name))]))
