/** The JSON of `exam` and `solve`, as far as the page reads it. */
import type { Failure, Span } from "../engine/protocol";

export interface Answer extends Failure {
  /** The name as the problem spells it. */
  title?: string;
  question?: string;
  /** In words, which say how far it holds if it is not proved. */
  text?: string;
}

export interface Phrase extends Span {
  kind: "position" | "move" | "end" | "start" | "question" | "example" | "aside" | "unknown";
  meaning?: string;
  rule?: string;
}

export interface Solved {
  answers: Record<string, Answer>;
  /** A few telling positions, spelled as the options take them. */
  starts: string[];
  players: [string, string];
  rules: string;
  phrases: Phrase[];
  /** The customs by which a gap in the statement was filled. */
  notes: string[];
}

/** JavaScript lists the keys that look like numbers first, which would put "2" before "1a". */
export function inOrder<Value>(byName: Record<string, Value> = {}): [string, Value][] {
  return Object.entries(byName).sort(([a], [b]) => parseInt(a) - parseInt(b) || 0);
}
