"""A store in a folder of its own, and work of every kind to put in it.

Run as `stores.py JOCUS NAME`, it writes the fixture format-2-NAME.sqlite.gz, with work of each kind that
the other fixtures lack, half done where it can be. A fixture is never changed: it stands for what an earlier
release left on users' disks.
"""
import gzip
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

JOCUS = sys.argv[1]
FIXTURE = Path(__file__).with_name("format-1.sqlite.gz")
LATER_FIXTURES = sorted(FIXTURE.parent.glob("format-?-*.sqlite.gz"))

# With this option even small work saves at every step, so nothing depends on the machine's speed.
EAGERLY = "--save-every 0.000001"

# A kind of entry, a question that saves it, and another whose answer such an entry would change.
WORK = [
    ("grundy", "grundy 0.007 --to 3000 --summary", "grundy 0.6 --to 3000 --summary"),
    ("grundy", "grundy 0.156", "grundy 0.165"),
    ("survey", "grundy --survey 0.??7 --to 500", "grundy --survey 0.??6 --to 500"),
    ("quotient", "quotient 0.07 --to 27", "quotient 0.77 --to 27"),
    ("quotient-proof", "quotient 0.77", None),
    ("quotient-diagram", "quotient 0.137 --to 20", None),
    ("misere-genera", "quotient 0.07 --genus --to 54", "quotient 0.6 --genus --to 40"),
    ("losing-table", "heaps 0.07 29 --table", "heaps 0.77 29 --table"),
    ("misere-positions", "heaps 0.77 18 + 0.07 16 --misere", "heaps 0.137 18 + 0.77 16 --misere"),
    ("pattern-pages", "patterns 5 9 7", "patterns 4 9 7"),
    ("pattern-search-2", "patterns 5 20 8 --prime --count", "patterns 5 21 8 --prime --count"),
    ("pattern-search-2", "patterns 3 7 20 --prime --count --exclude 11", None),
    ("pattern-count", "patterns 3 8 - --prime --count", None),
    ("pattern-count", "patterns 5 14 9 --count --require 9", None),
    ("pattern-count-unit", "patterns 5 12 300 --count --ground", None),
    ("pattern-strands", "patterns 3 8 - --superprime --count", "patterns 3 7 - --superprime --count"),
    ("pattern-layer", "patterns 3 10 - --superprime --count", None),
    ("pattern-pages", "patterns 5 10 7", None),
    ("pattern-draws", "patterns 5 9 14 --random 2000", "patterns 5 9 14 --random 2000 --seed 2"),
    ("pattern-draws", "patterns 3 7 1-9 --random 40 --exclude 1", None),
    ("pattern-draws", "patterns 3 8 10-30 --superprime --random 900", None),
    ("board-layer", "board 4x3 --census", None),
    ("board-census", "board 3x4 --census", "board 3x4 --line 4 --census"),
    ("board-score", "board 7x4 --line 4 --after a1", None),
    ("board-bounds", "board 4x4 --misere", None),
]

# Finished work leaves none of these.
PASSING_KINDS = {"board-layer", "pattern-layer", "pattern-count-unit"}

# It keeps only a window of its values, and is too long to go through every test.
LONG_SUMMARY = "grundy 0.354 --to 5100000 --summary"

# Its lines come in batches that are large enough to be packed.
PACKED_LISTING = "patterns 3 6 14 --ground"


class Store:
    def __init__(self, is_small=True):
        # In memory where possible, since every save waits for the disk.
        is_in_memory = is_small and os.access("/dev/shm", os.W_OK)
        self.folder = tempfile.TemporaryDirectory(dir="/dev/shm" if is_in_memory else None)
        self.home = Path(self.folder.name)
        self.path = self.home / "jocus/store.sqlite"
        self.environment = {**os.environ, "XDG_DATA_HOME": str(self.home), "LC_ALL": "C"}

    def start(self, words, **options):
        return subprocess.Popen([JOCUS, *words.split(), "--json"], env=self.environment,
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)

    def ask(self, words):
        return json.loads(self.start(words).communicate()[0])

    def fill(self, contents):
        self.path.parent.mkdir(exist_ok=True)
        self.path.write_bytes(contents)

    def fill_from_fixture(self):
        self.fill(gzip.decompress(FIXTURE.read_bytes()))

    def fill_from_all_fixtures(self):
        self.fill_from_fixture()
        for fixture in LATER_FIXTURES:
            (self.home / "later").write_bytes(gzip.decompress(fixture.read_bytes()))
            assert "error" not in self.ask(f"store import --file {self.home}/later")

    def query(self, statement, *values):
        with closing(sqlite3.connect(self.path)) as database, database:
            return database.execute(statement, values).fetchall()

    def entries(self):
        return {(entry["kind"], entry["subject"]) for entry in self.ask("store")["entries"]}


def half_done(kind, question):
    """Of a few unfinished runs, the store with the most of this kind; or else the finished one."""
    finished = Store()
    began = time.monotonic()
    finished.ask(f"{question} {EAGERLY} --threads 1")
    seconds = time.monotonic() - began
    most, best = 0, finished
    for step in range(1, 20):
        store = Store()
        if "error" in store.ask(f"{question} {EAGERLY} --threads 1 --time {seconds * 0.85 ** step}"):
            size = sum(entry["bytes"] for entry in store.ask(f"store list {kind}")["entries"])
            most, best = (size, store) if size > most else (most, best)
    return best


def window():
    store = Store()
    store.ask(f"{LONG_SUMMARY.replace('5100000', '5000000')} {EAGERLY}")
    store.query("DELETE FROM entries WHERE part != 1")
    return store


def packed():
    store = Store()
    store.ask(f"{PACKED_LISTING} {EAGERLY}")
    return store


def write_fixture(name):
    known, fixture = Store(), Store()
    known.fill_from_all_fixtures()
    kinds = dict(known.entries())
    unfinished = (half_done(kind, question) for kind, question, _ in WORK if kind not in kinds)
    for store in [window(), packed(), *unfinished]:
        for entry in sorted(store.entries() - known.entries() - fixture.entries()):
            subprocess.run([JOCUS, "store", "import", *entry, "--file", store.path], check=True,
                           env=fixture.environment)
    with FIXTURE.with_name(f"format-2-{name}.sqlite.gz").open("xb") as file:
        file.write(gzip.compress(fixture.path.read_bytes(), mtime=0))


if __name__ == "__main__":
    write_fixture(sys.argv[2])
