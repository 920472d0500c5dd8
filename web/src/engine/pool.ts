/**
 * Runs jobs off the page's thread, each in a Worker of its own, so that a long one delays no other.
 *
 * A page opened from a file has no shared memory to signal through, so a job is cancelled by ending
 * its Worker. A Worker that hit a limit is ended too, which frees its memory at once.
 */
import { libraryCode, workerScript } from "./packed";
import { mishapReply, Status } from "./protocol";
import type { FromWorker, Job, Progress, Reply, ToWorker } from "./protocol";
import { shelfOf } from "./saved";

const MOST_IDLE_WORKERS = 3;
/** A cancelled job gets this long to finish by itself, which is cheaper than a new Worker. */
const GRACE_MILLISECONDS = 150;

const idle: Worker[] = [];
let script: string;
let module: WebAssembly.Module;

/** Comes before any job. Rejects in a browser that lacks WebAssembly with SIMD. */
export async function prepare(): Promise<void> {
  script = URL.createObjectURL(new Blob([await workerScript()], { type: "text/javascript" }));
  idle.push(new Worker(script));
  module = await WebAssembly.compile(await libraryCode());
}

export interface Listener {
  progress: (progress: Progress) => void;
  reply: (reply: Reply) => void;
}

/** Returns the function that cancels the job; after that the listener hears nothing. */
export function start(job: Job, listener: Listener): () => void {
  const worker = idle.pop() ?? new Worker(script);
  const shelf = shelfOf(job.command);
  let state: "running" | "cancelled" | "over" = "running";
  let execution: ReturnType<typeof setTimeout> | undefined;

  const finish = (reply: Reply) => {
    clearTimeout(execution);
    if (reply.status !== Status.limit && idle.length < MOST_IDLE_WORKERS) idle.push(worker);
    else worker.terminate();
    const wanted = state === "running";
    state = "over";
    if (wanted) listener.reply(reply);
  };

  worker.onerror = () => finish(mishapReply("crashed"));
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if ("reply" in data) finish(data.reply);
    else if ("key" in data) shelf.add(data.key, data.value);
    else if (state === "running") listener.progress(data.progress);
  };
  worker.postMessage({ module, job, saved: shelf.saved } satisfies ToWorker);

  return () => {
    if (state !== "running") return;
    state = "cancelled";
    execution = setTimeout(() => {
      worker.onmessage = null;
      worker.terminate();
    }, GRACE_MILLISECONDS);
  };
}
