"""Writes the manual pages and shell completions from the program's own help: manual.py JOCUS FOLDER"""
import json
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Help = dict[str, Any]
HEADINGS = {"en": ("NAME", "COMMANDS", "OPTIONS OF EVERY COMMAND", "EXIT STATUS"),
            "ru": ("ИМЯ", "КОМАНДЫ", "ПАРАМЕТРЫ ВСЕХ КОМАНД", "КОД ЗАВЕРШЕНИЯ")}


def read_help(jocus: str, language: str) -> Help:
    """The overview, with each command's own help merged into its entry."""
    def ask(*words: str) -> Help:
        answer: Help = json.loads(subprocess.check_output([jocus, "help", *words, "--json", "--lang", language]))
        return answer

    overview = ask()
    for command in overview["commands"]:
        command.update(ask(command["name"]))
    return overview


def roff(words: str) -> str:
    return "\\&" + words.replace("\\", "\\e").replace("-", "\\-")


def roff_parameters(parameters: list[Help]) -> Iterator[str]:
    for parameter in parameters:
        flag = "" if parameter["positional"] else f"--{parameter['name']} "
        yield f".TP\n\\fB{roff(flag)}\\fI{roff(parameter['value'])}\\fR\n{roff(parameter['help'])}"


def manual_page(overview: Help, language: str) -> Iterator[str]:
    name, commands, common, statuses = HEADINGS[language]
    yield f'.\\" -*- coding: utf-8 -*-\n.TH JOCUS 1 "" "Jocus {overview["version"]}"'
    yield f".SH {name}\njocus \\- {overview['summary']}\n.SH {commands}"
    for command in overview["commands"]:
        yield f".SS {roff(command['usage'])}\n{roff(command['summary'])}."
        yield from roff_parameters(command["parameters"])
        for example in command["examples"]:
            yield f".PP\n.EX\n{roff('# ' + example['purpose'])}\n{roff(example['line'])}\n.EE"
    yield f".SH {common}"
    yield from roff_parameters(overview["common"])
    yield f".SH {statuses}\n{roff(overview['statuses'])}"


def options(command: Help) -> list[Help]:
    return [parameter for parameter in command["parameters"] + command["common"] if not parameter["positional"]]


def choices(parameter: Help) -> str:
    value: str = parameter["value"]
    return value.replace("|", " ") if "|" in value else ""


def bash(overview: Help) -> Iterator[str]:
    yield '_jocus() {\n    local words=\n    case "$COMP_CWORD ${COMP_WORDS[1]} $3 $2" in'
    yield f"    '1 '*) words='{' '.join(command['name'] for command in overview['commands'])}' ;;"
    for command in overview["commands"]:
        for option in filter(choices, options(command)):
            yield f"    *' {command['name']} --{option['name']} '*) words='{choices(option)}' ;;"
        names = " ".join(f"--{option['name']}" for option in options(command))
        yield f"    *' {command['name']} '*' -'*) words='{names}' ;;"
    yield '    esac\n    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")\n}'
    yield "complete -o default -F _jocus jocus"


def zsh(overview: Help) -> Iterator[str]:
    summaries = shlex.join(f"{command['name']}:{command['summary']}" for command in overview["commands"])
    yield f"#compdef jocus\nlocal -a commands=({summaries})"
    yield "((CURRENT == 2)) && { _describe command commands; return }\nshift words\n((CURRENT--))\ncase $words[1] in"
    for command in overview["commands"]:
        specifications = []
        for option in options(command):
            words = option["help"].replace("[", "\\[").replace("]", "\\]")
            action = f"({choices(option)})" if choices(option) else "_files" if option["file"] else " "
            specifications.append(f"--{option['name']}[{words}]" + (f":value:{action}" if option["value"] else ""))
        yield f"{command['name']}) _arguments {shlex.join(specifications)} '*:file:_files' ;;"
    yield "esac"


def fish(overview: Help) -> Iterator[str]:
    for command in overview["commands"]:
        yield shlex.join(["complete", "-c", "jocus", "-f", "-n", "__fish_use_subcommand", "-a", command["name"],
                          "-d", command["summary"]])
        for option in options(command):
            value = ["-x", "-a", choices(option)] if choices(option) else ["-r"] if option["value"] else []
            yield shlex.join(["complete", "-c", "jocus", "-n", f"__fish_seen_subcommand_from {command['name']}",
                              "-l", option["name"], "-d", option["help"], *value])


def main(jocus: str, folder: Path) -> None:
    english = read_help(jocus, "en")
    files = {"jocus.1": manual_page(english, "en"), "ru/jocus.1": manual_page(read_help(jocus, "ru"), "ru"),
             "jocus": bash(english), "_jocus": zsh(english), "jocus.fish": fish(english)}
    for name, lines in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
