/**
 * Times a command in the built page: `web/time COMMAND ARGUMENT... --option=value --flag`.
 *
 * It borrows the Worker and the module that the page made for itself, and times a job from its
 * sending to its reply. As bench/ does for the program, it takes a long run once, cold, and a short one
 * as the median of a second's worth. Prints the seconds, then the output. The file "-" is standard input.
 */
import { readFileSync } from "node:fs";
import type { Argument, FromWorker, Job, ToWorker } from "../src/engine/protocol";
import { launch, newPage, open } from "../tests/support/browser";

declare global {
  var borrowed: { worker: Worker; module: WebAssembly.Module };
}

function borrowWorker(): void {
  globalThis.Worker = class extends Worker {
    override postMessage(message: ToWorker) {
      globalThis.borrowed = { worker: this, module: message.module };
      super.postMessage(message);
    }
  };
}

async function time(job: Job): Promise<string> {
  const { worker, module } = borrowed;
  const once = () =>
    new Promise<{ seconds: number; output: Uint8Array }>((resolve) => {
      const started = performance.now();
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("reply" in data) resolve({ seconds: (performance.now() - started) / 1000, ...data.reply });
      };
      worker.postMessage({ module, job });
    });
  const first = await once();
  const times = first.seconds > 1 ? [first.seconds] : [];
  for (let total = times[0] ?? 0; total < 1; total += times.at(-1) ?? 0) times.push((await once()).seconds);
  times.sort((a, b) => a - b);
  return `${times[times.length >> 1]}\n${new TextDecoder().decode(first.output)}`;
}

function toArgument(word: string): Argument {
  const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
  return name ? [name, value ?? null] : [null, word];
}

const [command = "", ...words] = process.argv.slice(2);
const files = words.includes("-") ? { "-": readFileSync(0, "utf8") } : undefined;
const job: Job = { command, arguments: words.map(toArgument), files, want: "bytes", mostBytes: 1 << 28 };

const browser = await launch();
const page = await newPage(browser);
await page.addInitScript(borrowWorker);
await open(page, { view: "board" });
process.stdout.write(await page.evaluate(time, job));
await browser.close();
