/** Noughts and crosses on any small board, with the worth of each move written in its cell. */
import type { Request } from "../engine/protocol";
import { command, extend } from "../engine/request";
import { useRun } from "../engine/use-run";
import { useChange, useChoice, useFlag, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Examples, Row, Toggle } from "../ui/controls";
import { DOCUMENT, TABLE } from "../ui/downloads";
import { Card, Tabs } from "../ui/layout";
import { Outcome } from "../ui/outcome";
import { Review, SideChoice, Table, worthTitle } from "../ui/play";
import { Report } from "../ui/report";
import { ArgumentField } from "../ui/text-field";
import { usePlay, type Play } from "../ui/use-play";

interface BoardData {
  /** Row after row: "x", "o" or ".". */
  play: { cells: string; columns: number };
}

const EXAMPLES = [
  ["3x3", "3"],
  ["3x4", "3"],
  ["4x4", "3"],
  ["4x4", "4"],
] as const;

/** As the library names a cell: the column's letter, then the row from the top. */
function cellName(index: number, columns: number): string {
  return String.fromCharCode("a".charCodeAt(0) + (index % columns)) + (Math.floor(index / columns) + 1);
}

function Sign({ sign }: { sign: string }) {
  return (
    <svg class={`sign ${sign}`} viewBox="0 0 24 24" aria-hidden="true">
      {sign === "x" ? <path d="M5 5l14 14M19 5L5 19" /> : <circle cx="12" cy="12" r="8" />}
    </svg>
  );
}

function Cell({ play, name, sign }: { play: Play; name: string; sign: string }) {
  const say = useSay();
  const move = play.data?.moves.find(({ move }) => move === name);
  const worth = move?.outcome ? worthTitle(say, move.outcome) : "";
  const distance = move?.plies && move.plies > 0 ? say(`in ${move.plies}`, `за ${move.plies}`) : "";
  const contents = { x: say("cross", "крестик"), o: say("nought", "нолик") }[sign] ?? `${worth} ${distance}`;
  const last = play.data?.history.at(-1)?.move === name;
  return (
    <button
      type="button"
      class={`cell ${move?.outcome ?? ""} ${last ? "last" : ""}`}
      aria-label={`${name} ${contents}`.trim()}
      aria-disabled={!move}
      onClick={() => move && play.make(move.id)}
    >
      <small>{name}</small>{" "}
      {sign === "." ? (
        <>
          <b>{worth}</b> {distance}
        </>
      ) : (
        <Sign sign={sign} />
      )}
    </button>
  );
}

function Census({ game }: { game: Request }) {
  const run = useRun(extend(game, { census: true }));
  return <Report run={run} only="p, .table" name="census" extensions={[...TABLE, ...DOCUMENT]} />;
}

export function BoardView() {
  const say = useSay();
  const change = useChange();
  const size = useText("size", EXAMPLES[0][0]);
  const line = useText("line", EXAMPLES[0][1]);
  const misere = useFlag("misere");
  const game = command("board", [size.value], { line: line.value, misere: misere.value });
  const play = usePlay<BoardData>(game, true);
  const tab = useChoice("tab", ["review", "census"]);
  const titles = { review: say("Moves", "Ходы"), census: say("Every position", "Все позиции") };
  const board = play.run.result?.data.play;
  return (
    <div class="columns">
      <Card>
        <Outcome run={play.run}>
          {board && (
            <Table play={play}>
              <div
                class="board"
                style={{ "--columns": board.columns }}
                role="group"
                aria-label={say("The board", "Поле")}
              >
                {[...board.cells].map((sign, at) => (
                  <Cell key={at} play={play} name={cellName(at, board.columns)} sign={sign} />
                ))}
              </div>
              {play.hints.value && (
                <p class="aside">
                  {say(
                    "The number counts both players’ moves to the end, under best play.",
                    "Число — сколько ходов сделают оба игрока до конца партии при лучшей игре.",
                  )}
                </p>
              )}
            </Table>
          )}
        </Outcome>
      </Card>
      <div class="stack">
        <Card title={say("The game", "Игра")} tools={<SideChoice play={play} />}>
          <Row>
            <ArgumentField label={say("Board", "Поле")} field={size} run={play.run} />
            <ArgumentField label={say("In a row", "Сколько в ряд")} field={line} run={play.run} />
            <Toggle label={say("A line loses", "Ряд проигрывает")} field={misere} />
          </Row>
          <Examples
            items={EXAMPLES.map(([board, count]) => ({
              title: `${board.replace("x", "×")}, ${count} ${say("in a row", "в ряд")}`,
              current: board === size.value && count === line.value,
              choose: () => change({ size: board, line: count }),
            }))}
          />
        </Card>
        <Tabs label={say("Analysis", "Разбор")} field={tab} titles={titles}>
          {tab.value === "review" ? <Review play={play} positions={false} /> : <Census game={game} />}
        </Tabs>
      </div>
    </div>
  );
}
