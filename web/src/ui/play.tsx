/**
 * Play against the library, for any game. The library keeps no state, so the game is its request
 * and the person's moves so far, which live in the address.
 */
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Request } from "../engine/protocol";
import { extend } from "../engine/request";
import { useRun, useStable, type Run } from "../engine/use-run";
import { useChoice, useFlag, useText, type Field } from "../state/address";
import { useSay, type Say } from "../state/preferences";
import { Button, Omitted, Row, Segments, Toggle } from "./controls";
import { Icon } from "./icons";
import { Outcome } from "./outcome";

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

/** Lists of more moves than this are cut; a position can have millions. */
const MOST_MOVES_LISTED = 120;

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

export function worthTitle(say: Say, worth: Worth): string {
  return { win: say("wins", "выигрыш"), loss: say("loses", "проигрыш"), draw: say("draws", "ничья") }[worth];
}

export function SideChoice({ play }: { play: Play }) {
  const say = useSay();
  const titles = { first: say("I move first", "Хожу первым"), second: say("I move second", "Хожу вторым") };
  return <Segments label={say("Who starts", "Кто начинает")} field={play.side} titles={titles} />;
}

function situation(say: Say, { over, winner, person }: PlayData): string {
  if (!over) return say("Your move", "Ваш ход");
  if (winner === "draw") return say("A draw", "Ничья");
  return winner === person ? say("You won!", "Вы выиграли!") : say("Jocus won", "Выиграл Jocus");
}

/** Whose move it is, the game's own picture as `children`, and the buttons that steer the game. */
export function Table({ play, children }: { play: Play; children: ComponentChildren }) {
  const say = useSay();
  const { data, made } = play;
  const last = data?.history.at(-1);
  const unplayed = made.value.length === 0;
  return (
    <>
      <div class={data?.over ? "situation over" : "situation"} role="status">
        <strong>{data && situation(say, data)}</strong>
        {last && last.player !== data?.person && <span class="aside">Jocus: {last.move}</span>}
      </div>
      {children}
      {data?.hint && (
        <p class="hint aside">
          <Icon name="hint" /> {data.hint}
        </p>
      )}
      <Row>
        <Button
          label={say("Undo", "Назад")}
          icon="undo"
          disabled={unplayed}
          onClick={() => made.set(made.value.slice(0, -1))}
        />
        <Button
          label={say("New game", "Заново")}
          icon="again"
          look={data?.over ? "primary" : "plain"}
          disabled={unplayed}
          onClick={() => made.set([])}
        />
        <Toggle label={say("Hints", "Подсказки")} field={play.hints} />
      </Row>
    </>
  );
}

/** The position in figures, and a button for each move. They are keyed by place, so that the focus stays among them. */
export function MoveButtons({ play }: { play: Play }) {
  const say = useSay();
  const moves = play.data?.moves ?? [];
  return (
    <>
      <p class="stage position">{play.data?.spelling}</p>
      <div class="moves" role="group" aria-label={say("Your moves", "Ваши ходы")}>
        {moves.slice(0, MOST_MOVES_LISTED).map(({ id, move, spelling, outcome }, at) => (
          <button key={at} type="button" class={`move ${outcome ?? ""}`} onClick={() => play.make(id)}>
            <strong>{move}</strong> {move !== spelling && <span>→ {spelling}</span>}{" "}
            {outcome && <em>{worthTitle(say, outcome)}</em>}
          </button>
        ))}
        <Omitted count={moves.length - MOST_MOVES_LISTED} />
      </div>
    </>
  );
}

/** The game so far, with each of the person's moves judged. */
export function Review({ play: { data }, positions = true }: { play: Play; positions?: boolean }) {
  const say = useSay();
  const list = useRef<HTMLOListElement>(null);
  const length = data?.history.length;
  useEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [length]);
  if (!data || length === 0) {
    const promise = say(
      "The moves will be listed here, and any that throws the game away will be marked.",
      "Здесь появятся ходы партии. Ход, который упускает результат, будет отмечен.",
    );
    return <p class="aside">{promise}</p>;
  }
  return (
    <ol class="review" ref={list} tabIndex={0} aria-label={say("Review of the game", "Разбор партии")}>
      {data.history.map(({ player, move, spelling, mistake, better }, at) => (
        <li key={at} class={mistake ? "mistake" : undefined}>
          <b>{player === data.person ? say("You", "Вы") : "Jocus"}</b>
          <span>
            {move} {positions && move !== spelling && <span class="aside">→ {spelling}</span>}
            {mistake && (
              <em>
                <Icon name="warning" /> {say("A mistake. Better:", "Ошибка. Лучше:")} {better}
              </em>
            )}
          </span>
        </li>
      ))}
    </ol>
  );
}

/** A whole game that has no picture of its own. */
export function PlainGame({ play }: { play: Play }) {
  return (
    <Outcome run={play.run}>
      {play.data && (
        <div class="columns">
          <div class="stack">
            <Table play={play}>
              <MoveButtons play={play} />
            </Table>
          </div>
          <Review play={play} />
        </div>
      )}
    </Outcome>
  );
}
