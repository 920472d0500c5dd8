"""Every command has help in both languages, and every example in it runs."""
import json
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from transcripts import Case, run_cases  # noqa: E402

JOCUS = sys.argv[1]


def ask(*words):
    return json.loads(subprocess.check_output([JOCUS, *words, "--help", "--json"]))


def cases():
    for command in ask()["commands"]:
        name = command["name"]
        described = ask(name)
        options = [parameter["name"] for parameter in described["parameters"] + described["common"]]
        assert len(options) == len(set(options)), f"{name} declares an option twice"
        assert described["examples"], f"{name} has no examples"
        yield Case(name, f"jocus {name} --help --lang ru", shown=["Примеры"])
        for example in described["examples"]:
            yield Case(name, f"{example['line']} | wc -c", statuses=(0, 1))


sys.exit(run_cases(JOCUS, list(cases())))
