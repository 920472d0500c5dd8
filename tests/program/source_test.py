"""What the compiler cannot check: the messages' templates, and that includes point down the layers."""
import re
import sys
import unittest
from pathlib import Path

STRING = r'"(?:[^"\\]|\\.)*"'
LAYERS = [["core"], ["report"], ["graph"], ["game"], ["rules", "boards", "juggle"], ["solve", "heaps"],
          ["explain"], ["exam"], ["commands"]]
HEIGHT = {folder: height for height, folders in enumerate(LAYERS) for folder in folders}
JUGGLE_LAYERS = [[""], ["notation"], ["analysis", "transition", "diagram"], ["draw", "search", "telling"]]


def sources(*folders):
    return [(path, path.read_text(encoding="utf-8"))
            for folder in folders for path in Path(folder).rglob("*.[ch]")]


def call_arguments(text, start):
    """The arguments of the call whose bracket opens just before `start`."""
    arguments, depth = [""], 0
    for token in re.compile(STRING + r"|'(?:[^'\\]|\\.)'|.", re.S).finditer(text, start):
        depth += (token[0] in "({[") - (token[0] in ")}]")
        if depth < 0:
            return [argument.strip() for argument in arguments]
        if token[0] == "," and depth == 0:
            arguments.append("")
        else:
            arguments[-1] += token[0]


def message_faults(english, russian, facts):
    used = set()
    for template, forms in (english, 2), (russian, 3):
        for index, choices in re.findall(r"\{(\d)([^}]*)\}", template.replace("{{", "")):
            used.add(int(index))
            if choices and choices.count("|") != forms:
                yield f"needs {forms} plural forms"
    if used != set(range(facts)):
        yield f"has {facts} facts but uses {sorted(used)}"
    if len(re.findall(r"\b[a-z]{3,} ", english)) > 1 and not re.search("[а-яё]", russian, re.I):
        yield "is not translated"


class SourceTest(unittest.TestCase):
    maxDiff = None

    def test_messages_fit_their_facts_in_both_languages(self):
        faults, checked = [], 0
        for path, text in sources("src", "cli"):
            for call in re.finditer(r"\bSAY\((?=\s*\")", text):
                english, russian, *facts = call_arguments(text, call.end())
                english, russian = ("".join(part[1:-1] for part in re.findall(STRING, words))
                                    for words in (english, russian))
                checked += 1
                faults += [f"{path}: {english} {fault}"
                           for fault in message_faults(english, russian, len(facts))]
        self.assertEqual(faults, [])
        self.assertGreater(checked, 100)

    def test_includes_point_down_the_layers(self):
        upward = [f"{path} includes {folder}" for path, text in sources("src")
                  for folder in re.findall(r'#include "(\w+)/', text)
                  if folder != path.parts[1] and HEIGHT[folder] >= HEIGHT[path.parts[1]]]
        self.assertEqual(upward, [])

    def test_includes_point_down_within_juggling(self):
        height = {folder: height for height, folders in enumerate(JUGGLE_LAYERS) for folder in folders}
        upward = [f"{path} includes {folder}" for path, text in sources("src/juggle")
                  for own in [path.parts[2] if len(path.parts) > 3 else ""]
                  for folder in re.findall(r'#include "juggle/(\w+)/', text)
                  if folder != own and height[folder] >= height[own]]
        self.assertEqual(upward, [])

    def test_the_library_leaves_the_outside_world_to_its_host(self):
        calls = re.compile(r"(?<![\w.>])(printf|fprintf|puts|fopen|exit|abort|getenv|setlocale)\(")
        self.assertEqual([str(path) for path, text in sources("src") if calls.search(text)], [])


unittest.main(argv=sys.argv[:1])
