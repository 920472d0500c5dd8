/** What the page asks of the library, and what comes back through a Worker. */

/** `--to 100` is ["to", "100"], a flag is ["misere", null], a bare argument is [null, "kayles"]. */
export type Argument = readonly [name: string | null, value: string | null];

export interface Request {
  command: string;
  arguments: readonly Argument[];
  /** The contents of the files that the arguments name. */
  files?: Readonly<Record<string, string>>;
}

/**
 * A "document" is an HTML fragment with the JSON beside it, and a "fragment" is one without; "data" is
 * the JSON alone; "bytes" is the output in whatever format the request names.
 */
export type Want = "document" | "fragment" | "data" | "bytes";

export interface Job extends Request {
  want: Want;
  /** The run stops once the output or the JSON grows past this. */
  mostBytes: number;
  /** Drops the output, as the program's /dev/null does. For timing. */
  discard?: boolean;
}

/** The program's exit statuses. */
export const Status = { done: 0, saysNo: 1, badInput: 2, limit: 3, interrupted: 130 } as const;

/** Bytes [begin, end) of a text in UTF-8. An empty span points between two letters. */
export interface Span {
  begin: number;
  end: number;
}

export interface Place extends Span {
  /** The name of the argument or the file. */
  source: string;
  line: number;
}

export interface Failure {
  error?: string;
  error_place?: Place;
}

/** The members that the JSON of any command may have. */
export interface Common extends Failure {
  warnings?: string[];
}

export interface Reply {
  status: number;
  output: Uint8Array<ArrayBuffer>;
  data: Common;
  /** The warnings and the error, as the program would print them. */
  messages: string[];
  /** Set if the browser, not the library, ended the run. */
  mishap?: "too large" | "crashed";
}

export interface Progress {
  stage: string;
  /** From 0 to 1; negative if unknown. */
  share: number;
}

/** The results and checkpoints that the library has saved, by key. */
export type Saved = Map<string, Uint8Array>;

export interface ToWorker {
  module: WebAssembly.Module;
  job: Job;
  saved: Saved;
}

/** What a run tells while it lasts. */
export type News = { progress: Progress } | { key: string; value: Uint8Array };

export type FromWorker = News | { reply: Reply };

export function mishapReply(mishap: Reply["mishap"]): Reply {
  const nothing = { output: new Uint8Array(), data: {}, messages: [] };
  return { ...nothing, status: Status.limit, mishap };
}
