"""Writes the manual pages and shell completions from the program's own help: manual.py JOCUS FOLDER"""
import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Help = dict[str, Any]
PAGES = {"en": r""".TH JOCUS 1 "" "Jocus {version}" "User commands"
.SH NAME
jocus \- {summary}
.SH SYNOPSIS
\fBjocus\fI COMMAND \fR[\fIARGUMENTS\fR] [\fIOPTIONS\fR]
.SH DESCRIPTION
Results go to standard output, and messages to standard error. A file named \- is standard input.
The files of the examples, and the full manual, are installed in \fIshare/doc/jocus\fR.
.SH COMMANDS
{commands}
.SH OPTIONS OF EVERY COMMAND
{common}
.SH EXIT STATUS
{statuses}
.SH ENVIRONMENT
\fBLC_ALL\fR, \fBLC_MESSAGES\fR and \fBLANG\fR choose the language; \fBNO_COLOR\fR turns colour off.
.SH FILES
.TP
.I $XDG_DATA_HOME/jocus/store.sqlite
Results that took long; by default under \fI\(ti/.local/share\fR.""",
         "ru": r""".TH JOCUS 1 "" "Jocus {version}" "Команды пользователя"
.SH ИМЯ
jocus \- {summary}
.SH ОБЗОР
\fBjocus\fI КОМАНДА \fR[\fIАРГУМЕНТЫ\fR] [\fIПАРАМЕТРЫ\fR]
.SH ОПИСАНИЕ
Результат идёт в стандартный вывод, сообщения \(em в поток ошибок. Файл с именем \- означает стандартный ввод.
Файлы из примеров и полное руководство установлены в \fIshare/doc/jocus\fR.
.SH КОМАНДЫ
{commands}
.SH ПАРАМЕТРЫ ВСЕХ КОМАНД
{common}
.SH КОД ЗАВЕРШЕНИЯ
{statuses}
.SH ОКРУЖЕНИЕ
\fBLC_ALL\fR, \fBLC_MESSAGES\fR и \fBLANG\fR задают язык; \fBNO_COLOR\fR отключает цвет.
.SH ФАЙЛЫ
.TP
.I $XDG_DATA_HOME/jocus/store.sqlite
Долго считавшиеся результаты; по умолчанию в \fI\(ti/.local/share\fR."""}


def read_help(jocus: str, language: str) -> Help:
    """The overview, with each command's own help merged into its entry."""
    def ask(*words: str) -> Help:
        output = subprocess.check_output([jocus, "help", *words, "--json", "--lang", language])
        answer: Help = json.loads(output)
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


def roff_commands(commands: list[Help]) -> Iterator[str]:
    for command in commands:
        yield f".SS {roff(command['usage'])}\n{roff(command['summary'])}."
        yield from roff_parameters(command["parameters"])
        for example in command["examples"]:
            yield f".PP\n.EX\n{roff('# ' + example['purpose'])}\n{roff(example['line'])}\n.EE"


def manual_page(overview: Help, language: str) -> Iterator[str]:
    yield '.\\" -*- coding: utf-8 -*-'
    yield PAGES[language].format(version=overview["version"], summary=overview["summary"],
                                 commands="\n".join(roff_commands(overview["commands"])),
                                 common="\n".join(roff_parameters(overview["common"])),
                                 statuses=roff(overview["statuses"]))


def options(command: Help) -> list[Help]:
    return [option for option in command["parameters"] + command["common"] if not option["positional"]]


def choices(parameter: Help) -> str:
    value: str = parameter["value"]
    if value == "FORMAT":  # its help lists them
        return " ".join(re.findall(r"(\w+)(?:,| or)", parameter["help"]))
    return value.replace("|", " ") if "|" in value else ""


def first_words(overview: Help, command: Help) -> str:
    """What the first argument may be, if it is one of a few words."""
    if command["name"] == "help":
        return " ".join(other["name"] for other in overview["commands"])
    first = command["parameters"][0]
    return choices(first) if first["positional"] else ""


def bash(overview: Help) -> Iterator[str]:
    yield '_jocus() {\n    local words=\n    case "$COMP_CWORD ${COMP_WORDS[1]} $3 $2" in'
    yield f"    '1 '*) words='{' '.join(command['name'] for command in overview['commands'])}' ;;"
    for command in overview["commands"]:
        for option in filter(choices, options(command)):
            yield f"    *' {command['name']} --{option['name']} '*) words='{choices(option)}' ;;"
        names = " ".join(f"--{option['name']}" for option in options(command))
        yield f"    *' {command['name']} '*' -'*) words='{names}' ;;"
        if words := first_words(overview, command):
            yield f"    '2 {command['name']} '*) words='{words}' ;;"
    yield '    esac\n    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")\n}'
    yield "complete -o default -F _jocus jocus"


def zsh(overview: Help) -> Iterator[str]:
    summaries = shlex.join(f"{command['name']}:{command['summary']}" for command in overview["commands"])
    yield f"#compdef jocus\nlocal -a commands=({summaries})"
    yield "((CURRENT == 2)) && { _describe command commands; return }"
    yield "shift words\n((CURRENT--))\ncase $words[1] in"
    for command in overview["commands"]:
        specifications = []
        for option in options(command):
            words = option["help"].replace("[", "\\[").replace("]", "\\]")
            action = f"({choices(option)})" if choices(option) else "_files" if option["file"] else " "
            value = f":value:{action}" if option["value"] else ""
            specifications.append(f"--{option['name']}[{words}]{value}")
        if words := first_words(overview, command):
            specifications.append(f"1:value:({words})")
        yield f"{command['name']}) _arguments {shlex.join(specifications)} '*:file:_files' ;;"
    yield "esac"


def fish(overview: Help) -> Iterator[str]:
    for command in overview["commands"]:
        yield shlex.join(["complete", "-c", "jocus", "-f", "-n", "__fish_use_subcommand",
                          "-a", command["name"], "-d", command["summary"]])
        within = ["complete", "-c", "jocus", "-n", f"__fish_seen_subcommand_from {command['name']}"]
        if words := first_words(overview, command):
            yield shlex.join([*within, "-f", "-a", words])
        for option in options(command):
            value = ["-x", "-a", choices(option)] if choices(option) else ["-r"] if option["value"] else []
            yield shlex.join([*within, "-l", option["name"], "-d", option["help"], *value])


def main(jocus: str, folder: Path) -> None:
    english = read_help(jocus, "en")
    files = {"jocus.1": manual_page(english, "en"), "ru/jocus.1": manual_page(read_help(jocus, "ru"), "ru"),
             "jocus": bash(english), "_jocus": zsh(english), "jocus.fish": fish(english)}
    for name, lines in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
