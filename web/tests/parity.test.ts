/**
 * The WebAssembly build gives the program's answers.
 *
 * The transcripts in tests/cases and the examples in the help are played once, with a stand-in that
 * records each call of the program. Every call is then made again by both builds, and the outputs must
 * be the same bytes.
 */
import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { runWithGraphviz } from "../src/engine/graphviz";
import type { Argument } from "../src/engine/protocol";

const JOCUS = resolve("../build/jocus");
const CASES = resolve("../tests/cases");
/** With these the output depends on the machine: on its speed, its pointers, its processor or its Graphviz. */
const UNREPEATABLE = /^(time|memory|cpu) |^format (html|fragment|svg|png|pdf|xlsx)$/;
const NOT_IN_PAGE = ["store", "help"];
/** These test the program's files and signals. */
const OTHER_TRANSCRIPTS = ["program.cases"];

const module = await WebAssembly.compile(readFileSync("../build/web/jocus.wasm"));
const folder = mkdtempSync(join(tmpdir(), "jocus-parity-"));
const calls = join(folder, "calls");
after(() => rmSync(folder, { recursive: true }));

interface Parameter {
  name: string;
  value: string;
}

interface Help {
  commands: { name: string }[];
  examples: { line: string }[];
  parameters: Parameter[];
  common: Parameter[];
}

function help(...command: string[]): Help {
  return JSON.parse(spawnSync(JOCUS, ["help", ...command, "--json"]).stdout.toString()) as Help;
}

/** Pairs each option with its value. Null if the call needs what only the program has, such as -o. */
function toArguments(words: string[], { parameters, common }: Help): Argument[] | null {
  const found: Argument[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const parameter = [...parameters, ...common].find(({ name }) => word === `--${name}`);
    if (parameter) found.push([parameter.name, parameter.value ? (words.shift() ?? "") : null]);
    else if (/^-(-|[a-z])/.test(word)) return null;
    else found.push([null, word]);
  }
  if (found.some((argument) => UNREPEATABLE.test(argument.join(" ")))) return null;
  const language: Argument[] = found.some(([name]) => name === "lang") ? [] : [["lang", "ru"]];
  return [...found.filter(([name]) => name !== "threads"), ["threads", "1"], ...language];
}

/** A recorded call, with each file that it read named by its copy. Null if a file is not UTF-8. */
function recorded(call: string): { words: string[]; files: Record<string, string> } | null {
  const given = readFileSync(join(calls, call, "arguments"), "utf8")
    .split("\0")
    .slice(0, -1);
  const copies = given.map((_, place) => join(calls, call, String(place)));
  const files = copies.filter(existsSync).map((copy) => [copy, readFileSync(copy)] as const);
  if (!files.every(([, bytes]) => isUtf8(bytes))) return null;
  return {
    words: copies.map((copy, place) => (existsSync(copy) ? copy : (given[place] ?? ""))),
    files: Object.fromEntries(files.map(([copy, bytes]) => [copy, bytes.toString()])),
  };
}

async function compare(command: string, all: Argument[], files: Record<string, string>): Promise<boolean> {
  const words = all.flatMap(([name, value]) => [name && `--${name}`, value]).filter((word) => word !== null);
  const program = spawnSync(JOCUS, [command, ...words, "--no-store"], { maxBuffer: 1 << 22 });
  // A case that lists without end and closes the pipe, or that reads a missing file, has no twin here.
  if (program.error || /Cannot read “|Не удалось прочитать «/.test(program.stderr.toString())) return false;
  const job = { command, arguments: all, files, want: "bytes" as const, mostBytes: 1 << 22 };
  const reply = await runWithGraphviz({ module, job, saved: new Map() }, () => undefined);
  const line = `jocus ${command} ${words.join(" ")}`;
  assert.equal(Buffer.from(reply.output).toString(), program.stdout.toString(), line);
  assert.equal(reply.status, program.status, line);
  return true;
}

const commands = help()
  .commands.map(({ name }) => name)
  .filter((name) => !NOT_IN_PAGE.includes(name));
const examples = join(folder, "examples.cases");
writeFileSync(
  examples,
  commands.flatMap((name) => help(name).examples.map(({ line }) => `$ ${line}\n`)).join(""),
);
const cases = readdirSync(CASES).filter((name) => !OTHER_TRANSCRIPTS.includes(name));
const transcripts = [examples, ...cases.map((name) => join(CASES, name))];
mkdirSync(calls);
spawnSync("python3", ["-B", "../tests/support/transcripts.py", "tests/support/record-call", ...transcripts], {
  env: { ...process.env, JOCUS, CALLS: calls },
});
const everyCall = readdirSync(calls).flatMap((call) => recorded(call) ?? []);

for (const name of commands) {
  test(`${name} answers as the program does`, async (context) => {
    const usage = help(name);
    const own = everyCall.filter(({ words }) => words[0] === name);
    let compared = 0;
    for (const { words, files } of own) {
      const given = toArguments(words.slice(1), usage);
      if (given && (await compare(name, given, files))) compared++;
    }
    context.diagnostic(`${compared} of ${own.length} calls`);
    assert.ok(compared > own.length / 2, `most calls of ${name} were passed over`);
  });
}
