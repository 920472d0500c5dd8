/**
 * Keeps a component supplied with the result of a request.
 *
 * When the request changes, the old run is cancelled and its result stays on show until the next one
 * arrives, so that the page does not flicker while the user types.
 */
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useLanguage } from "../state/preferences";
import { start } from "./pool";
import type { Common, Job, Progress, Reply, Request, Want } from "./protocol";
import { extend, isSame, type Options } from "./request";

/** Past these sizes the browser would freeze, or run out of memory, while showing the result. */
const MOST_BYTES = { document: 3 << 20, fragment: 3 << 20, data: 16 << 20, bytes: 256 << 20 };
const FORMATS = { document: "fragment", fragment: "fragment", data: "json", bytes: undefined };
/** The library stops cleanly at this budget, before a phone's browser would end the whole page. */
const MEMORY = "1G";
/** In place of the few seconds that an open-ended search is given at first. */
const UNHURRIED_SECONDS = "3600";
/** Work that ends sooner shows no progress bar. */
const PATIENCE_MILLISECONDS = 400;

export interface Result<Data> extends Reply {
  /** A failure or a limit can leave out any member. */
  data: Common & Partial<Data>;
  html: string;
  /** The request that this answers. */
  request: Request;
}

export interface Run<Data = unknown> {
  request: Request | null;
  /** The latest result; it answers an earlier request unless the state is "done". */
  result?: Result<Data>;
  state: "running" | "done" | "cancelled";
  /** Present once the work has taken long enough to show it. */
  progress?: Progress;
  cancel: () => void;
  again: () => void;
  /** Runs again with far more time. Absent once it has been used. */
  unhurry?: () => void;
}

function toJob(request: Request, want: Want, settings: Options): Job {
  const job = extend(request, { ...settings, format: FORMATS[want], memory: MEMORY });
  return { ...job, want, mostBytes: MOST_BYTES[want] };
}

/** Views build their requests afresh at each render. This gives the same object while they ask the same. */
export function useStable(request: Request | null): Request | null {
  const last = useRef(request);
  if (!isSame(last.current, request)) last.current = request;
  return last.current;
}

/** A null request runs nothing and has no result. */
export function useRun<Data>(asked: Request | null, want: Want = "document"): Run<Data> {
  const request = useStable(asked);
  const lang = useLanguage();
  const [attempt, setAttempt] = useState<{ time?: string }>({});
  const job = useMemo(
    () => request && toJob(request, want, { ...attempt, lang }),
    [request, want, attempt, lang],
  );
  const [finished, setFinished] = useState<{ job: Job; result: Result<Data> }>();
  const [cancelled, setCancelled] = useState<Job | null>();
  const [progress, setProgress] = useState<Progress>();
  const isCancelled = job === cancelled;

  useEffect(() => {
    if (!job || !request) return setFinished(undefined);
    if (isCancelled) return undefined;
    let latest: Progress = { stage: "", share: -1 };
    const ticker = setInterval(() => setProgress(latest), PATIENCE_MILLISECONDS);
    const cancelJob = start(job, {
      progress: (news) => (latest = news),
      reply(reply) {
        stop();
        const html = FORMATS[job.want] === "fragment" ? new TextDecoder().decode(reply.output) : "";
        setFinished({ job, result: { ...reply, html, request } as Result<Data> });
      },
    });
    function stop() {
      cancelJob();
      clearInterval(ticker);
      setProgress(undefined);
    }
    return stop;
  }, [job, request, isCancelled]);

  return {
    request,
    result: request ? finished?.result : undefined,
    state: !job || finished?.job === job ? "done" : isCancelled ? "cancelled" : "running",
    progress,
    cancel: () => setCancelled(job),
    again: () => setAttempt({ ...attempt }),
    unhurry: attempt.time ? undefined : () => setAttempt({ time: UNHURRIED_SECONDS }),
  };
}

/** Whether the result on show is an old one that no new one is about to replace. */
export function isStale(run: Run): boolean {
  return run.state === "cancelled" || run.progress !== undefined;
}

/** The JSON of a run, unless it is stale. */
export function freshData<Data>(run: Run<Data>): Result<Data>["data"] | undefined {
  return isStale(run) ? undefined : run.result?.data;
}
