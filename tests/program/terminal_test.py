"""The progress bar and Ctrl-C, on a real terminal."""
import os
import pty
import signal
import subprocess
import sys
import tempfile
import time
import unittest

ENDLESS = [sys.argv[1], "grundy", "0.007", "--to", "100000000", "--summary", "--no-store", "--json",
           "--time", "100"]


class TerminalTest(unittest.TestCase):
    def test_long_work_shows_a_bar_and_ctrl_c_ends_it_with_an_object(self):
        screen, terminal = pty.openpty()
        with subprocess.Popen(ENDLESS, stdout=subprocess.PIPE, stderr=terminal) as process:
            os.close(terminal)
            shown = b""
            while b"] " not in shown:
                shown += os.read(screen, 1000)
            process.send_signal(signal.SIGINT)
            output = process.communicate()[0]
        os.close(screen)
        self.assertRegex(shown, rb"\[[#.]{20}\]")
        self.assertEqual(process.returncode, 130)
        self.assertIn(b'"error"', output)

    def test_ctrl_c_says_that_work_is_saved_and_that_the_file_is_partial(self):
        with tempfile.TemporaryDirectory() as folder:
            survey = [sys.argv[1], "grundy", "--survey", "0.????", "--lang", "en", "--save-every", "0.01"]
            with subprocess.Popen([*survey, "-o", f"{folder}/part.csv"], stderr=subprocess.PIPE, text=True,
                                  env={**os.environ, "XDG_DATA_HOME": folder}) as process:
                while not os.path.exists(f"{folder}/jocus") and process.poll() is None:
                    time.sleep(0.01)
                process.send_signal(signal.SIGINT)
                messages = process.communicate()[1]
        self.assertIn("The same command goes on from the last save.", messages)
        self.assertIn("part.csv” holds only a part of the result.", messages)

    def test_no_bar_goes_into_a_pipe(self):
        run = subprocess.run([*ENDLESS[:-1], "1.3"], capture_output=True)
        self.assertEqual(run.returncode, 3)
        self.assertNotIn(b"\r", run.stderr)


unittest.main(argv=sys.argv[:1])
