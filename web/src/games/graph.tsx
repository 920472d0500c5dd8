/** Solves and plays any finite game that is given as a table of moves. */
import type { Request } from "../engine/protocol";
import { extend } from "../engine/request";
import { useRun } from "../engine/use-run";
import { useChoice, useFlag, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Row, Toggle } from "../ui/controls";
import { DOCUMENT, PICTURE, TABLE } from "../ui/downloads";
import { Card, Tabs } from "../ui/layout";
import { PlainGame, SideChoice } from "../ui/play";
import { Report } from "../ui/report";
import { TableInput, useTable } from "../ui/table-input";
import { ArgumentField } from "../ui/text-field";
import { usePlay } from "../ui/use-play";

const EXAMPLE = `A,B
A,C
A,D
B,E
B,F
C,G
G,C
G,E
D,E
E,H
`;

function Game({ game }: { game: Request }) {
  const play = usePlay(game);
  return (
    <>
      <SideChoice play={play} />
      <PlainGame play={play} />
    </>
  );
}

export function GraphView() {
  const say = useSay();
  const table = useTable("graph", "table", EXAMPLE);
  const start = useText("start");
  const misere = useFlag("misere");
  const tab = useChoice("tab", ["solution", "play"]);
  const game = table.request({ start: start.value, misere: misere.value });
  const run = useRun(game && extend(game, { summary: tab.value === "play" }));
  const titles = { solution: say("Solution", "Решение"), play: say("Play", "Игра") };
  return (
    <div class="columns with-sidebar">
      <Card class="screen-only">
        <TableInput
          label={say("Drop a CSV file here, or choose one", "Перетащите сюда файл CSV или выберите его")}
          table={table}
          run={run}
        />
        <Row>
          <ArgumentField
            look="line"
            label={say("Start", "Начало")}
            placeholder={say("the first position", "первая позиция")}
            field={start}
            run={run}
          />
          <Toggle
            label={say("Misère: a player with no move wins", "Мизер: кому некуда ходить, тот выиграл")}
            field={misere}
          />
        </Row>
      </Card>
      <Tabs label={say("The game", "Игра")} field={tab} titles={titles}>
        {game && tab.value === "play" ? (
          <Game game={game} />
        ) : (
          <Report
            run={run}
            class="beside"
            name="game"
            extensions={[...PICTURE, "dot", ...TABLE, ...DOCUMENT]}
            print
          />
        )}
      </Tabs>
    </div>
  );
}
