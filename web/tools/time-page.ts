/**
 * Times a command in the built page: `web/time COMMAND ARGUMENT... --option=value --flag`.
 *
 * It borrows the Worker and the module that the page made for itself, and times a job from its sending to
 * its reply. As bench/ does for the program, it drops the output, and takes a long run once, cold, and a
 * short one as the median of a second's worth. Prints the seconds, and the SHA-256 of one more run's
 * output. The file "-" is standard input.
 */
import { readFileSync } from "node:fs";
import type { Argument, FromWorker, Job, ToWorker } from "../src/engine/protocol";
import { launch, newPage, open } from "../tests/support/browser";

async function time(job: Job): Promise<string> {
  const { worker, module } = watched;
  const once = (discard: boolean) =>
    new Promise<{ seconds: number; output: Uint8Array<ArrayBuffer> }>((resolve) => {
      const started = performance.now();
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("reply" in data) resolve({ seconds: (performance.now() - started) / 1000, ...data.reply });
      };
      worker.postMessage({ module, job: { ...job, discard }, saved: new Map() } satisfies ToWorker);
    });
  const first = await once(true);
  const times = first.seconds > 1 ? [first.seconds] : [];
  for (let total = times[0] ?? 0; total < 1; total += times.at(-1) ?? 0)
    times.push((await once(true)).seconds);
  times.sort((a, b) => a - b);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", (await once(false)).output));
  const hexadecimal = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return `${times[times.length >> 1]} ${hexadecimal}`;
}

function toArgument(word: string): Argument {
  const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
  return name ? [name, value ?? null] : [null, word];
}

const [command = "", ...words] = process.argv.slice(2);
const files = words.includes("-") ? { "-": readFileSync(0, "utf8") } : undefined;
const job: Job = { command, arguments: words.map(toArgument), files, want: "bytes", mostBytes: 1 << 30 };

const browser = await launch();
const page = await newPage(browser);
await open(page, { view: "board" });
console.log(await page.evaluate(time, job));
await browser.close();
