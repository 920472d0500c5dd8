/**
 * Rows of bottles to click. The library lists every move with the bottles that it removes, and a
 * click picks the smallest move that touches the bottle, so the same picture serves any heap game.
 */
import { useState } from "preact/hooks";
import type { Request } from "../engine/protocol";
import { extend } from "../engine/request";
import { useRun } from "../engine/use-run";
import { useSay } from "../state/preferences";
import { Button } from "../ui/controls";
import { worthTitle } from "../ui/play";
import type { Move, Play, PlayData } from "../ui/use-play";

interface Take {
  heap: number;
  take: number;
  /** How many stay on the left, and how many on the right. */
  leaves: [number, number];
}

export interface BottleData {
  /** `takes` is parallel to the play's moves. */
  play: { heaps: number[]; takes: Take[] };
}

type Option = Move & Take;

interface Bottle {
  heap: number;
  at: number;
}

/** The request for the chosen game, from a position if one is given. */
export type GameFrom = (...position: string[]) => Request;

/** What Jocus has just knocked down. The history has only its words, so they are sought among the moves that it had. */
export function useLastTake(game: PlayData | undefined, start: string, from: GameFrom): Take | undefined {
  const last = game?.history.at(-1);
  const before = game?.history.at(-2)?.spelling ?? start;
  const request = last && last.player !== game?.person ? extend(from(before), { play: true }) : null;
  const run = useRun<{ play: PlayData } & BottleData>(request, "data");
  const choice = run.state === "done" ? run.result?.data.play : undefined;
  return choice?.takes[choice.moves.findIndex(({ move }) => move === last?.move)];
}

/** A split that removes nothing touches the bottle to its left. */
function touches({ heap, take, leaves: [left] }: Take, bottle: Bottle): boolean {
  return (
    heap === bottle.heap &&
    (take === 0 ? bottle.at === left - 1 : left <= bottle.at && bottle.at < left + take)
  );
}

/** Prefers a move that removes something to one that only splits. */
function smallest(options: Option[], bottles: Bottle[]): Option | undefined {
  const size = ({ take }: Take) => take || Number.MAX_SAFE_INTEGER;
  return options
    .filter((option) => bottles.every((bottle) => touches(option, bottle)))
    .sort((a, b) => size(a) - size(b))[0];
}

function stepFocus(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const bottles = [...event.currentTarget.querySelectorAll("button")];
  bottles[bottles.indexOf(event.target as HTMLButtonElement) + step]?.focus();
  event.preventDefault();
}

function BottleShape() {
  return (
    <svg viewBox="0 0 24 72" aria-hidden="true">
      <path class="glass" d="M9 4h6v15c0 6 7 8 7 16v33a3 3 0 01-3 3H5a3 3 0 01-3-3V35c0-8 7-10 7-16z" />
      <rect class="cap" x="8" y="1" width="8" height="5" rx="1.5" />
      <rect class="label" x="5" y="42" width="14" height="17" rx="2" />
    </svg>
  );
}

function Fallen({ count }: { count: number }) {
  return (
    <div class="fallen">
      {Array.from({ length: count }, (_, at) => (
        <span key={at} class="bottle">
          <BottleShape />
        </span>
      ))}
    </div>
  );
}

type BottlesProps = BottleData["play"] & { play: Play; lastTake: Take | undefined };

export function Bottles({ play, heaps, takes, lastTake }: BottlesProps) {
  const say = useSay();
  const options = takes.map((take, at) => ({ ...take, ...play.data?.moves[at] }) as Option);
  const [picked, setPicked] = useState<{ bottles: Bottle[]; among?: Take[] }>({ bottles: [] });
  const bottles = picked.among === takes ? picked.bottles : [];
  const chosen = bottles.length > 0 ? smallest(options, bottles) : undefined;
  const advised = options.find(({ outcome }) => outcome === "win");

  const pick = (bottle: Bottle) => {
    const others = bottles.filter(({ heap, at }) => heap !== bottle.heap || at !== bottle.at);
    const extended = smallest(options, [...bottles, bottle]);
    const next =
      others.length < bottles.length
        ? others
        : extended && extended !== chosen
          ? [...bottles, bottle]
          : [bottle];
    setPicked({ bottles: next, among: takes });
  };

  const button = (bottle: Bottle) => {
    const down = chosen !== undefined && touches(chosen, bottle);
    const starred = advised !== undefined && touches(advised, bottle);
    const name = say(
      `Row ${bottle.heap + 1}, bottle ${bottle.at + 1}`,
      `Ряд ${bottle.heap + 1}, бутылка ${bottle.at + 1}`,
    );
    return (
      <button
        key={bottle.at}
        type="button"
        class={`bottle ${down && chosen.take === 0 ? "split" : ""} ${starred ? "starred" : ""}`}
        aria-label={starred ? `${name} ★` : name}
        aria-pressed={down}
        tabIndex={bottle.heap + bottle.at === 0 ? 0 : -1}
        onClick={() => pick(bottle)}
      >
        <BottleShape />
      </button>
    );
  };

  const shelves = heaps.map((size, heap) => (
    <div key={heap} class="shelf">
      <div>{Array.from({ length: size }, (_, at) => button({ heap, at }))}</div>
      <span>{size}</span>
    </div>
  ));
  if (lastTake?.take) {
    // What is left of that row stays together, on both sides of the gap.
    const { heap, take, leaves } = lastTake;
    const [left, right] = leaves.map((size) => (size > 0 ? shelves.splice(heap, 1) : null));
    shelves.splice(
      heap,
      0,
      <div key={play.data?.spelling} class="broken">
        {left}
        <Fallen count={take} />
        {right}
      </div>,
    );
  }
  const longest = Math.max(...heaps, lastTake ? lastTake.leaves[0] + lastTake.take + lastTake.leaves[1] : 1);

  return (
    <>
      <div
        class="stage shelves"
        style={{ "--longest": longest }}
        role="toolbar"
        aria-label={say("Bottles", "Бутылки")}
        onKeyDown={stepFocus}
      >
        {shelves}
        {shelves.length === 0 && <p class="aside">{say("No bottles are left.", "Бутылок не осталось.")}</p>}
      </div>
      {options.length > 0 && (
        <div class="confirm">
          <Button
            look="primary"
            label={say("Make the move", "Сделать ход")}
            disabled={!chosen}
            onClick={() => chosen && play.make(chosen.id)}
          />
          <p aria-live="polite">
            {chosen?.move ??
              (bottles.length > 0
                ? say("No move touches that bottle.", "Эту бутылку не затрагивает ни один ход.")
                : say("Click the bottles to knock down.", "Отметьте бутылки, которые хотите сбить."))}
            {chosen?.outcome && <b> ({worthTitle(say, chosen.outcome)})</b>}
          </p>
        </div>
      )}
    </>
  );
}
