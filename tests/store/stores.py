"""A store in a folder of its own, and work of every kind to put in it.

Run as `stores.py JOCUS`, it adds to the fixture whatever the work saves and the fixture lacks, half done
where it can be. Nothing in the fixture is replaced: it stands for what earlier releases left on users' disks.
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

# With this option even small work saves at every step, so nothing depends on the machine's speed.
EAGERLY = "--save-every 0.000001"

# A kind of entry, a question that saves it, and another whose answer such an entry would change.
WORK = [
    ("grundy", "grundy 0.007 --to 3000 --summary", "grundy 0.6 --to 3000 --summary"),
    ("grundy", "grundy 0.156", "grundy 0.165"),
    ("survey", "grundy --survey 0.??7 --to 500", "grundy --survey 0.??6 --to 500"),
    ("quotient", "quotient 0.07 --to 27", "quotient 0.77 --to 27"),
    ("quotient-proof", "quotient 0.77", None),
    ("misere-positions", "heaps 0.77 18 + 0.07 16 --misere", "heaps 0.137 18 + 0.77 16 --misere"),
    ("pattern-search-2", "patterns 5 9 7", "patterns 4 9 7"),
    ("pattern-search-2", "patterns 5 20 8 --prime --count", "patterns 5 21 8 --prime --count"),
    ("pattern-search-2", "patterns 3 7 20 --prime --count --exclude 11", None),
    ("pattern-count", "patterns 3 8 - --prime --count", None),
    ("pattern-count", "patterns 5 14 9 --count --require 9", None),
    ("board-census", "board 3x4 --census", "board 3x4 --line 4 --census"),
    ("board-score", "board 7x4 --line 4 --after a1", None),
]


class Store:
    def __init__(self):
        # In memory where possible, since every save waits for the disk.
        self.folder = tempfile.TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None)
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
    for step in range(2, 20):
        store = Store()
        if "error" in store.ask(f"{question} {EAGERLY} --threads 1 --time {seconds * 0.8 ** step}"):
            size = sum(entry["bytes"] for entry in store.ask(f"store list {kind}")["entries"])
            most, best = (size, store) if size > most else (most, best)
    return best


def extend_fixture():
    fixture = Store()
    if FIXTURE.exists():
        fixture.fill_from_fixture()
    for kind, question, _ in WORK:
        store = half_done(kind, question)
        for entry in sorted(store.entries() - fixture.entries()):
            subprocess.run([JOCUS, "store", "import", *entry, "--file", store.path], check=True,
                           env=fixture.environment)
    FIXTURE.write_bytes(gzip.compress(fixture.path.read_bytes(), mtime=0))


if __name__ == "__main__":
    extend_fixture()
