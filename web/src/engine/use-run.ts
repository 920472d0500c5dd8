/**
 * Keeps a component supplied with the result of a request.
 *
 * When the request changes, the old run is cancelled and its result stays on show until the next one
 * arrives, so that the page does not flicker while the user types.
 */
import { useEffect, useRef, useState } from "preact/hooks";
import { useLanguage } from "../state/preferences";
import { start } from "./pool";
import type { Common, Job, Progress, Reply, Request, Want } from "./protocol";
import { extend, type Options } from "./request";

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

/** A null request runs nothing and has no result. */
export function useRun<Data>(request: Request | null, want: Want = "document"): Run<Data> {
  const lang = useLanguage();
  const [time, setTime] = useState<string>();
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([request, { lang, time }, attempt]);
  const [finished, setFinished] = useState<{ key: string; result: Result<Data> }>();
  const [progress, setProgress] = useState<Progress>();
  const [cancelledKey, setCancelledKey] = useState<string>();
  const stop = useRef<() => void>(undefined);

  useEffect(() => {
    const [request, settings] = JSON.parse(key) as [Request | null, Options];
    if (!request) return setFinished(undefined);
    setCancelledKey(undefined);
    let latest: Progress = { stage: "", share: -1 };
    const ticker = setInterval(() => setProgress(latest), PATIENCE_MILLISECONDS);
    const cancelJob = start(toJob(request, want, settings), {
      progress: (news) => (latest = news),
      reply(reply) {
        stop.current?.();
        const html = FORMATS[want] === "fragment" ? new TextDecoder().decode(reply.output) : "";
        setFinished({ key, result: { ...reply, html, request } as Result<Data> });
      },
    });
    stop.current = () => {
      cancelJob();
      clearInterval(ticker);
      setProgress(undefined);
    };
    return stop.current;
  }, [key, want]);

  const done = !request || finished?.key === key;
  return {
    request,
    result: request ? finished?.result : undefined,
    state: done ? "done" : cancelledKey === key ? "cancelled" : "running",
    progress,
    cancel() {
      stop.current?.();
      setCancelledKey(key);
    },
    again: () => setAttempt(attempt + 1),
    unhurry: time ? undefined : () => setTime(UNHURRIED_SECONDS),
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
