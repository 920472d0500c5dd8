/**
 * Play against the library, for any game. The library keeps no state, so the game is its request
 * and the person's moves so far, which live in the address.
 */
import { useMemo } from "preact/hooks";
import type { Request } from "../engine/protocol";
import { extend } from "../engine/request";
import { useRun, useStable, type Run } from "../engine/use-run";
import { useChoice, useFlag, useText, type Field } from "../state/address";

export type Side = "first" | "second";
export type Worth = "win" | "loss" | "draw";

export interface Move {
  /** What to send to make this move. */
  id: string;
  move: string;
  position: number[];
  spelling: string;
  /** For the person; only with hints. */
  outcome?: Worth;
  plies?: number;
}

export interface PlayedMove extends Omit<Move, "id"> {
  player: Side;
  mistake: boolean;
  better?: string;
}

export interface PlayData {
  person: Side;
  over: boolean;
  winner?: Side | "draw";
  position: number[];
  spelling: string;
  history: PlayedMove[];
  moves: Move[];
  /** The best move, in words; only with hints. */
  hint?: string;
}

export interface Play<Extra = unknown> {
  run: Run<{ play: PlayData } & Extra>;
  data?: PlayData;
  side: Field<Side>;
  hints: Field<boolean>;
  made: Field<string[]>;
  make: (move: string) => void;
}

/** Ties saved moves to their game, so that a change of the rules or the start begins afresh. */
function fingerprint(request: Request | null): string {
  let hash = 0;
  for (const letter of JSON.stringify(request)) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0;
  return hash.toString(36);
}

export function usePlay<Extra>(game: Request | null, hintsAtFirst = false): Play<Extra> {
  const side = useChoice("side", ["first", "second"]);
  const hints = useFlag("hints", hintsAtFirst);
  const saved = useText("moves");

  const request = useStable(game && extend(game, { play: true, side: side.value }));
  const stamp = useMemo(() => fingerprint(request), [request]);
  const [savedStamp, ...savedMoves] = saved.value.split("~");
  const made = {
    value: savedStamp === stamp ? savedMoves : [],
    set: (moves: string[]) => saved.set([stamp, ...moves].join("~")),
  };
  const run = useRun<{ play: PlayData } & Extra>(
    request && extend(request, { move: made.value, hint: hints.value }),
    "data",
  );
  const make = (move: string) => {
    // Until the reply comes, what is on show belongs to the position before.
    if (run.state === "done") made.set([...made.value, move]);
  };
  return { run, data: run.result?.data.play, side, hints, made, make };
}
