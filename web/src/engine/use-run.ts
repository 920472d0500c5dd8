/**
 * Keeps a component supplied with the result of a request.
 *
 * When the request changes, the old run is cancelled and its result stays on show until the next one
 * arrives, so that the page does not flicker while the user types.
 */
import { useEffect, useRef, useState } from "preact/hooks";
import { useLanguage } from "../state/preferences";
import type { Mark } from "../ui/text-field";
import { start } from "./pool";
import type { Common, Job, Progress, Reply, Request, Want } from "./protocol";
import { extend } from "./request";

/** Past these sizes the browser would freeze, or run out of memory, while showing the result. */
const MOST_BYTES = { document: 3 << 20, fragment: 3 << 20, data: 16 << 20, bytes: 256 << 20 };
const FORMATS = { document: "fragment", fragment: "fragment", data: "json", bytes: undefined };
/** The library stops cleanly at this budget, before a phone's browser would end the whole page. */
const MEMORY = "1G";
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
}

function toJob(request: Request, want: Want, lang: string): Job {
  const job = extend(request, { format: FORMATS[want], lang, memory: MEMORY });
  return { ...job, want, mostBytes: MOST_BYTES[want] };
}

/** A null request runs nothing and has no result. */
export function useRun<Data>(request: Request | null, want: Want = "document"): Run<Data> {
  const language = useLanguage();
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([request, language, attempt]);
  const [finished, setFinished] = useState<{ key: string; result: Result<Data> }>();
  const [progress, setProgress] = useState<Progress>();
  const [cancelledKey, setCancelledKey] = useState<string>();
  const stop = useRef<() => void>(undefined);

  useEffect(() => {
    const [request, language] = JSON.parse(key) as [Request | null, string];
    if (!request) return setFinished(undefined);
    setCancelledKey(undefined);
    let latest: Progress = { stage: "", share: -1 };
    const ticker = setInterval(() => setProgress(latest), PATIENCE_MILLISECONDS);
    const cancelJob = start(toJob(request, want, language), {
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

/** Marks the place of the run's error, if that lies in the argument or the file named `source`. */
export function faultIn(run: Run, source: string): Mark[] {
  const place = freshData(run)?.error_place;
  return place?.source === source ? [{ ...place, kind: "fault" }] : [];
}
