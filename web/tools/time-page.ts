/**
 * Times commands in the built page, for bench/page.py: an `Order` on each line of standard input, and a
 * `Timing` on each line of standard output.
 *
 * It borrows the Worker and the module that the page made for itself, and times a job from its sending to
 * its reply, or to the file that the page makes of that. As bench/ does for the program, it takes a long run
 * once, cold, and a short one as the median of several.
 */
import { createInterface } from "node:readline";
import { buildSync } from "esbuild";
import type { Argument, FromWorker, Job, Reply, ToWorker } from "../src/engine/protocol";
import type * as Files from "../src/ui/files";
import { launch, newPage, open } from "../tests/support/browser";

interface Order {
  /** The command, then its arguments: ARGUMENT, --option=value or --flag. */
  words: string[];
  files: Record<string, string>;
  /** The file to make of the reply. Without it the output is dropped, and one more run gives its digest. */
  extension?: Files.Extension;
  /** For how long to repeat a short run. */
  seconds: number;
}

interface Timing {
  seconds: number;
  status: number;
  /** The SHA-256 of the output. */
  digest: string;
}

declare const pageFiles: typeof Files;

interface Task {
  job: Job;
  order: Omit<Order, "files">;
}

async function time({ job, order }: Task): Promise<Timing> {
  const { worker, module } = watched;
  const once = async (discard: boolean) => {
    const started = performance.now();
    const reply = await new Promise<Reply>((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("reply" in data) resolve(data.reply);
      };
      worker.postMessage({ module, job: { ...job, discard }, saved: new Map() } satisfies ToWorker);
    });
    if (order.extension && reply.status <= 1) await pageFiles.toFile(reply, order.extension);
    return { ...reply, seconds: (performance.now() - started) / 1000 };
  };
  const discard = !order.extension;
  const first = await once(discard);
  const times = first.seconds > 1 ? [first.seconds] : [];
  for (let total = times[0] ?? 0; total < order.seconds; total += times.at(-1) ?? 0)
    times.push((await once(discard)).seconds);
  times.sort((a, b) => a - b);
  const { output, status } = discard ? await once(false) : first;
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", output));
  const digest = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return { seconds: times[times.length >> 1] ?? first.seconds, status, digest };
}

function toArgument(word: string): Argument {
  const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
  return name ? [name, value ?? null] : [null, word];
}

/** The page keeps its own copy of this code out of reach. */
const [filesScript] = buildSync({
  entryPoints: ["src/ui/files.ts"],
  bundle: true,
  globalName: "pageFiles",
  write: false,
}).outputFiles;

const browser = await launch();
const page = await newPage(browser);
await open(page, { view: "board" });
await page.evaluate(`${filesScript?.text} void (globalThis.pageFiles = pageFiles)`);
for await (const line of createInterface(process.stdin)) {
  const { files, ...order } = JSON.parse(line) as Order;
  const [command = "", ...words] = order.words;
  const job: Job = { command, arguments: words.map(toArgument), files, want: "bytes", mostBytes: 1 << 30 };
  console.log(JSON.stringify(await page.evaluate(time, { job, order })));
}
await browser.close();
