/** Play a heap game, ask who wins, list the losing positions, or have a finished game reviewed. */
import type { Request } from "../engine/protocol";
import { extend } from "../engine/request";
import { useRun } from "../engine/use-run";
import { useChoice, useFlag, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Row, Toggle } from "../ui/controls";
import { DOCUMENT, TABLE } from "../ui/downloads";
import { Card, Tabs } from "../ui/layout";
import { Outcome } from "../ui/outcome";
import { MoveButtons, Review, SideChoice, Table } from "../ui/play";
import { Report } from "../ui/report";
import { ArgumentField } from "../ui/text-field";
import { usePlay } from "../ui/use-play";
import { Bottles, useLastTake, type BottleData, type GameFrom } from "./bottles";
import { KnownGames, moveInWords, onHeapGame, RulesField } from "./heap-rules";

/** A larger position gets a list of moves instead of a picture. */
const MOST_BOTTLES = 200;

function Analysis({ request }: { request: Request }) {
  const run = useRun(extend(request, { explain: true }));
  return <Report run={run} only="section > :not(figure)" name="heaps" extensions={DOCUMENT} />;
}

function LosingPositions({ from }: { from: GameFrom }) {
  const say = useSay();
  const total = useText("total", "12");
  const run = useRun(extend(from(total.value), { table: true }));
  return (
    <>
      <Row>
        <ArgumentField
          label={say("Bottles, at most", "Бутылок не больше")}
          field={total}
          run={run}
          source="size"
        />
      </Row>
      <Report run={run} name="losing" extensions={[...TABLE, ...DOCUMENT]} />
    </>
  );
}

function WrittenGame({ from }: { from: GameFrom }) {
  const say = useSay();
  const positions = useText("review", "12, 4-7, 4-5, 4-4, 3-4, 3-3");
  const run = useRun(positions.value.trim() ? extend(from(), { review: positions.value }) : null);
  return (
    <>
      <ArgumentField
        look="line"
        label={say("The positions of a game, in turn", "Позиции партии по порядку")}
        field={positions}
        run={run}
      />
      <Report run={run} name="review" extensions={[...DOCUMENT, ...TABLE]} />
    </>
  );
}

export function HeapsView() {
  const say = useSay();
  const rules = useText("rules", "kayles");
  const start = useText("position", "5 8");
  const misere = useFlag("misere");
  const tab = useChoice("tab", ["review", "analysis", "losing", "written"]);
  const from: GameFrom = (...position) =>
    onHeapGame("heaps", rules.value, position, { misere: misere.value });

  const play = usePlay<BottleData>(from(start.value));
  const table = play.run.result?.data.play;
  const drawable = table && table.heaps.reduce((sum, size) => sum + Number(size), 0) <= MOST_BOTTLES;
  const lastTake = useLastTake(drawable ? table : undefined, start.value, from);
  const present = table && !table.over && table.history.length > 0 ? table.spelling : start.value;
  const move = moveInWords(rules.value);
  const goal = misere.value
    ? say("Whoever moves last loses.", "Кто сделает последний ход, проиграет.")
    : say("Whoever moves last wins.", "Кто сделает последний ход, выиграет.");
  const titles = {
    review: say("Moves", "Ходы"),
    analysis: say("Who wins", "Разбор"),
    losing: say("Lost positions", "Таблица"),
    written: say("Another game", "Другая партия"),
  };

  return (
    <div class="columns">
      <Card>
        <p class="aside">
          {move && say(...move)} {goal}
        </p>
        <Outcome run={play.run}>
          {table && (
            <Table play={play}>
              {drawable ? (
                <Bottles play={play} heaps={table.heaps} takes={table.takes} lastTake={lastTake} />
              ) : (
                <MoveButtons play={play} />
              )}
            </Table>
          )}
        </Outcome>
      </Card>
      <div class="stack">
        <Card title={say("The game", "Игра")} tools={<SideChoice play={play} />}>
          <Row>
            <RulesField field={rules} run={play.run} />
            <ArgumentField
              look="line"
              label={say("Bottles in each row", "Бутылок в рядах")}
              field={start}
              run={play.run}
              source="size"
            />
          </Row>
          <KnownGames field={rules} games={["kayles", "nim", "dawson", "grundy", "take:1,3,4"]} />
          <Toggle
            label={say("Misère: the last move loses", "Мизер: последний ход проигрывает")}
            field={misere}
          />
        </Card>
        <Tabs label={say("Analysis", "Разбор")} field={tab} titles={titles}>
          {tab.value === "review" && <Review play={play} />}
          {tab.value === "analysis" && <Analysis request={from(present)} />}
          {tab.value === "losing" && <LosingPositions from={from} />}
          {tab.value === "written" && <WrittenGame from={from} />}
        </Tabs>
      </div>
    </div>
  );
}
