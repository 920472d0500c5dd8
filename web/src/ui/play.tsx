/** What every game in progress shows: whose move it is, the moves to choose from, and the review. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useSay, type Say } from "../state/preferences";
import { Button, Omitted, Row, Segments, Toggle } from "./controls";
import { Icon } from "./icons";
import { Outcome } from "./outcome";
import type { Play, PlayData, Worth } from "./use-play";

/** Lists of more moves than this are cut; a position can have millions. */
const MOST_MOVES_LISTED = 120;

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
