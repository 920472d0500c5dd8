"""The store under kills, full disks, second processes and damage: store_test.py JOCUS"""
import functools
import json
import os
import random
import re
import resource
import signal
import sys
import time
import unittest
from pathlib import Path

from stores import EAGERLY, LONG_SUMMARY, PACKED_LISTING, PASSING_KINDS, WORK, Store

QUESTIONS = [question for _, question, _ in WORK]
GRUNDY = QUESTIONS[0]
LONG_RACE = "heaps 0.07 100 --misere --explain"


@functools.cache
def unbroken(question):
    return Store().start(f"{question} --no-store").communicate()[0]


def hash_bytes(data):
    def mix(state, word):
        state = (state ^ word) * 0x9e3779b97f4a7c15 % 2**64
        return state ^ state >> 29

    whole = len(data) // 8 * 8
    words = [int.from_bytes(data[at:at + 8], "little") for at in range(0, whole, 8)]
    return functools.reduce(mix, [*words, int.from_bytes(data[whole:], "big"), 0], len(data))


def checksum(kind, subject, part, value):
    hashes = hash_bytes(kind.encode()), hash_bytes(subject.encode()), part, hash_bytes(value)
    return hash_bytes(b"".join(number.to_bytes(8, "little") for number in hashes)) >> 1


class StoreTest(unittest.TestCase):
    def setUp(self):
        self.store = Store()

    def start(self, question, **options):
        return self.store.start(f"{question} {EAGERLY}", **options)

    def assert_answers(self, question, process=None, warning=None):
        output, messages = (process or self.start(question)).communicate()
        self.assertEqual(output, unbroken(question), question)
        self.assertRegex(messages.decode(), rf"\AWarning: [^\n]*{warning}[^\n]*\n\Z" if warning else r"\A\Z")

    def assert_left_alone(self, warning):
        before = self.store.path.read_bytes()
        self.assert_answers(GRUNDY, warning=warning)
        self.assertEqual(self.store.path.read_bytes(), before)

    def put(self, kind, subject, part, value, is_packed=False):
        self.store.query("REPLACE INTO entries VALUES (?, ?, ?, 0, ?, ?)",
                         kind, subject, part, checksum(kind, subject, part, value) ^ -is_packed, value)

    def forge(self, kind, source, victim):
        """Files what `source` saves under the subject of `victim`, so that an answer shows its use."""
        other = Store()
        other.ask(f"{source} {EAGERLY}")
        self.store = Store()
        self.assert_answers(victim)
        subject = dict(self.store.entries())[kind]
        self.store.query("DELETE FROM entries")
        for row in other.query("SELECT part, value, checksum < 0 FROM entries WHERE kind = ?", kind):
            self.put(kind, subject, *row)

    def test_a_quick_command_never_opens_it(self):
        self.store.fill(b"opening this would bring a warning")
        for quick in "grundy kayles", "heaps kayles 5 --misere", "patterns 3 5 3", "board 2x2 --census":
            # On a stalled machine any command may prove long, though not time after time.
            self.assertIn(b"", (self.store.start(quick).communicate()[1] for _ in range(20)), quick)
        self.assertEqual(self.start(f"{GRUNDY} --no-store").communicate()[1], b"")

    def test_work_resumes_after_signals_at_random_moments(self):
        chance = random.Random(1)
        for kind, question, _ in WORK:
            self.store = Store()
            began = time.monotonic()
            self.assert_answers(question)
            seconds = time.monotonic() - began
            self.assertEqual(kind in dict(self.store.entries()), kind not in PASSING_KINDS, question)
            self.store = Store()
            # The leak checker complains if the process is killed while it is at work.
            self.store.environment["ASAN_OPTIONS"] = "detect_leaks=0"
            for number in signal.SIGKILL, signal.SIGINT, signal.SIGKILL:
                process = self.start(question)
                time.sleep(chance.uniform(0.2, 0.7) * seconds)
                process.send_signal(number)
                self.assertRegex(process.communicate()[1], rb"\A(Interrupted\..*\n)?\Z")
            self.assert_answers(question)

    def test_two_processes_share_it(self):
        for question in QUESTIONS:
            for process in [self.start(question), self.start(question)]:
                self.assert_answers(question, process)
            self.assert_answers(question)

    def test_a_repeated_question_is_answered_from_it(self):
        for kind, source, victim in WORK:
            if victim:
                self.forge(kind, source, victim)
                output, messages = self.start(victim).communicate()
                self.assertNotEqual(output, unbroken(victim), victim)
                self.assertEqual(messages, b"")

    def test_a_longer_question_goes_on_from_a_shorter(self):
        for question, sizes in (("grundy 0.007 --to", (900, 3000, 500)), ("quotient 0.07 --to", (17, 27, 11)),
                                ("patterns 5 9 8 --limit", (900, 9000, 50))):
            for size in sizes:
                self.assert_answers(f"{question} {size}")
        self.forge("grundy", "grundy 0.007 --to 2000", "grundy 0.6 --to 2000")
        values = self.store.ask(f"grundy 0.6 --to 3000 {EAGERLY}")["values"]
        self.assertEqual(values[:2001], json.loads(unbroken("grundy 0.007 --to 2000"))["values"])

    def test_a_listing_goes_on_from_its_limit(self):
        self.forge("pattern-pages", "patterns 5 9 8 --limit 5000", "patterns 4 9 8 --limit 5000")
        patterns = self.store.ask(f"patterns 4 9 8 --limit 5001 {EAGERLY}")["patterns"]
        self.assertEqual(patterns[4999], json.loads(unbroken("patterns 5 9 8"))["patterns"][4999])

    def test_a_stored_period_is_told_only_where_the_heaps_show_it(self):
        for question in ("grundy 0.77", "grundy 0.77 --to 134", "grundy 0.77 --to 134 --summary",
                         "grundy --survey 0.77 --to 200"):
            self.assert_answers(question)
        self.forge("survey", "grundy --survey 0.77 --to 200", "grundy --survey 0.77 --to 134")
        self.assert_answers("grundy --survey 0.77 --to 134")

    def test_a_stored_quotient_does_not_change_the_method(self):
        for question in "quotient 0.07 --to 33", "heaps 0.07 33 --misere", *[LONG_RACE] * 2:
            self.assert_answers(question)
        self.assertEqual(json.loads(unbroken(LONG_RACE))["method"], "mixed")

    def test_a_page_that_lacks_its_lines_is_passed_over(self):
        question = "patterns 5 9 7"
        self.assert_answers(question)
        for kind, subject, part, value in self.store.query(
                "SELECT kind, subject, part, value FROM entries WHERE checksum >= 0"):
            self.put(kind, subject, part, value[:-200] + value[-200:].replace(b"\n", b" "))
        self.assert_answers(question)

    def test_a_listing_is_packed(self):
        for fill in self.store.fill_from_all_fixtures, lambda: self.store.fill(b""):
            fill()
            self.assert_answers(PACKED_LISTING)
            before = self.store.path.read_bytes()
            self.assert_answers(PACKED_LISTING)
            self.assertEqual(self.store.path.read_bytes(), before)
            [(size,)] = self.store.query("SELECT sum(length(value)) FROM entries WHERE checksum < 0")
            self.assertGreater(size, 0)

    def test_a_packed_value_that_zstd_refuses_is_damage(self):
        self.assert_answers(GRUNDY)
        for row in self.store.query("SELECT kind, subject, part, value FROM entries"):
            self.put(*row, is_packed=True)
        self.assert_left_alone("damaged")

    def test_format_1_is_read_as_it_is_and_brought_up_to_date_by_a_save(self):
        self.store.fill_from_fixture()
        rows = set(self.store.query("SELECT * FROM entries"))
        self.assertTrue(self.store.entries())
        self.assertEqual(self.store.query("PRAGMA user_version"), [(1,)])
        self.assert_answers(PACKED_LISTING)
        self.assertEqual(self.store.query("PRAGMA user_version"), [(2,)])
        self.assertLess(rows, set(self.store.query("SELECT * FROM entries")))

    def test_a_full_disk_costs_only_the_save(self):
        self.assert_answers("quotient 0.77")
        entries, room = self.store.entries(), (self.store.path.stat().st_size,) * 2
        question = "grundy 0.6 --to 20000 --summary"
        self.store.environment["TMPDIR"] = "/nonexistent"  # or ThreadSanitizer's own file meets the limit
        process = self.start(question, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, room))
        self.assert_answers(question, process, "cannot be used")
        self.assert_answers(question)
        self.assertLess(entries, self.store.entries())

    def test_the_answer_comes_where_none_can_be_written(self):
        self.store.path.parent.write_text("a file in the folder's place")
        self.assert_answers(GRUNDY, warning="cannot be used")

    def test_a_newer_store_is_left_alone(self):
        self.store.fill_from_fixture()
        self.store.query("PRAGMA user_version = 3")
        self.assert_left_alone("newer")
        self.assertIn("newer", self.store.ask("store remove --all")["error"])

    def test_a_damaged_store_is_left_alone(self):
        self.store.fill_from_fixture()
        os.truncate(self.store.path, self.store.path.stat().st_size // 2)
        self.assert_left_alone("damaged")

    def test_a_large_store_is_used_unless_its_rows_are_damaged(self):
        self.store = Store(is_small=False)
        self.assert_answers("grundy 0.156")
        self.store.query("INSERT INTO entries VALUES ('ballast', '', 0, 0, 0, zeroblob(256 << 20))")
        self.assert_answers("grundy 0.165")
        [(place,)] = self.store.query(
            "SELECT (rootpage - 1) * page_size FROM sqlite_master, pragma_page_size WHERE name = 'entries'")
        with self.store.path.open("r+b") as file:
            file.seek(place)
            file.write(bytes(100))
        self.assert_left_alone("damaged")

    def test_the_database_of_another_program_is_left_alone(self):
        self.store.fill(b"")
        self.store.query("CREATE TABLE entries (diary)")
        self.assert_left_alone("not a Jocus store")

    def test_a_changed_value_is_not_believed(self):
        self.assert_answers(GRUNDY)
        self.store.query("UPDATE entries SET value = zeroblob(length(value))")
        self.assert_left_alone("damaged")
        self.assertIn("damaged", Store().ask(f"store import --file {self.store.path}")["error"])

    def test_old_values_keep_their_meaning(self):
        """If this fails, give the kind a new name, here too, and run stores.py."""
        self.store.fill_from_all_fixtures()
        old = self.store.entries()
        self.assertGreaterEqual(dict(old).keys(), {kind for kind, _, _ in WORK}, "run stores.py")
        journals = "SELECT * FROM entries WHERE kind IN ('quotient-diagram', 'losing-table', 'board-bounds')"
        old_parts = set(self.store.query(journals))
        for question in QUESTIONS:
            self.assert_answers(question)
        self.assertLess(old_parts, set(self.store.query(journals)), "a journal was begun anew")

    def test_an_old_window_of_grundy_values_is_resumed(self):
        self.store.fill_from_all_fixtures()
        self.assert_answers(LONG_SUMMARY)
        # A run from heap 0 would have saved values too.
        self.assertEqual(self.store.query("SELECT part FROM entries WHERE subject = '0.354'"), [(1,)])

    def test_old_layers_and_units_are_resumed(self):
        place_of_a_count = {"board-layer": 1, "pattern-layer": -2, "pattern-count-unit": 19}
        for kind, question, _ in WORK:
            if kind in PASSING_KINDS:
                self.store.fill_from_all_fixtures()
                for subject, part, value in self.store.query(
                        "SELECT subject, part, value FROM entries WHERE kind = ?", kind):
                    forged = bytearray(value)
                    forged[place_of_a_count[kind]] ^= 4
                    self.put(kind, subject, part, bytes(forged))
                self.assertNotEqual(self.start(question).communicate()[0], unbroken(question), question)

    def test_every_kind_has_work_here(self):
        sources = "".join(path.read_text(encoding="utf-8") for path in Path("src").rglob("*.c"))
        kinds = set(re.findall(r'(?:\(jocus_key\)|\bkey = )\{"([^"]+)"', sources))
        self.assertEqual(kinds, {kind for kind, _, _ in WORK})

    def test_entries_are_exported_removed_and_imported(self):
        self.store.fill_from_fixture()
        entries = self.store.entries()
        self.store.ask(f"store export grundy --file {self.store.home}/copy")
        self.store.ask("store remove grundy")
        self.assertEqual(self.store.entries(), {entry for entry in entries if entry[0] != "grundy"})
        self.store.ask(f"store import --file {self.store.home}/copy")
        self.assertEqual(self.store.entries(), entries)


unittest.main(argv=sys.argv[:1], warnings="ignore")
