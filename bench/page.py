"""The built page in Chromium, as something to time. web/tools/time-page.ts is the other half."""
import contextlib
import functools
import json
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

from harness import ROOT


@dataclass
class Timing:
    seconds: float
    status: int
    digest: str  # the SHA-256 of the output


@dataclass
class Page:
    process: subprocess.Popen[str]

    def time(self, words: list[str], files: dict[str, str], seconds: float, extension: str = "") -> Timing:
        """Repeats a short run for `seconds`. With an extension, making that file is part of the run."""
        assert self.process.stdin and self.process.stdout
        order = {"words": words, "files": files, "seconds": seconds, "extension": extension}
        print(json.dumps(order), file=self.process.stdin, flush=True)
        reply = self.process.stdout.readline()
        if not reply:
            raise SystemExit(f"The page gave no reply to: {' '.join(words):.200}")
        return Timing(**json.loads(reply))


@functools.cache
def build() -> None:
    subprocess.run([ROOT / "web/build"], check=True, stdout=subprocess.DEVNULL)


@contextlib.contextmanager
def opened() -> Iterator[Page]:
    build()
    with subprocess.Popen([ROOT / "web/time"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          encoding="utf-8") as process:
        yield Page(process)
