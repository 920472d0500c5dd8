/** Play a heap game, ask who wins, or have a finished game reviewed. */
import type { Request } from "../engine/protocol";
import { command, extend } from "../engine/request";
import { faultIn, useRun } from "../engine/use-run";
import { useChoice, useFlag, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Row, Toggle } from "../ui/controls";
import { Document } from "../ui/document";
import { DOCUMENT, Downloads, TABLE } from "../ui/downloads";
import { Card, Tabs } from "../ui/layout";
import { Outcome } from "../ui/outcome";
import { MoveButtons, Review, SideChoice, Table, usePlay } from "../ui/play";
import { TextField } from "../ui/text-field";
import { Bottles, type BottleData } from "./bottles";
import { KnownGames, RulesField } from "./rules-field";

/** A larger position gets a list of moves instead of a picture. */
const MOST_BOTTLES = 200;

function Analysis({ request }: { request: Request }) {
  const run = useRun(request);
  return (
    <>
      <Outcome run={run}>
        <Document html={run.result?.html} only="section > :not(figure)" />
      </Outcome>
      <Downloads request={request} name="heaps" extensions={DOCUMENT} />
    </>
  );
}

function WrittenGame({ game }: { game: Request }) {
  const say = useSay();
  const positions = useText("game", "12, 4-7, 4-5, 4-4, 3-4, 3-3");
  const request = extend(game, { review: positions.value });
  const run = useRun(positions.value.trim() ? request : null);
  return (
    <>
      <TextField
        label={say("The positions of a game, in turn", "Позиции партии по порядку")}
        field={positions}
        marks={faultIn(run, "review")}
      />
      <Outcome run={run}>
        <Document html={run.result?.html} />
      </Outcome>
      <Downloads request={request} name="review" extensions={[...DOCUMENT, ...TABLE]} />
    </>
  );
}

export function HeapsView() {
  const say = useSay();
  const rules = useText("rules", "kayles");
  const start = useText("position", "5 8");
  const misere = useFlag("misere");
  const tab = useChoice("tab", ["review", "analysis", "written"]);
  const game = command("heaps", [rules.value], { misere: misere.value });
  const from = (position: string) => command("heaps", [rules.value, position], { misere: misere.value });

  const play = usePlay<BottleData>(from(start.value));
  const table = play.run.result?.data.play;
  const drawable = table && table.heaps.reduce((sum, size) => sum + Number(size), 0) <= MOST_BOTTLES;
  const present = table && !table.over && table.history.length > 0 ? table.spelling : start.value;
  const titles = {
    review: say("Your game", "Ваша партия"),
    analysis: say("Who wins", "Кто выиграет"),
    written: say("Another game", "Другая партия"),
  };

  return (
    <div class="columns">
      <Card>
        <Outcome run={play.run}>
          {table && (
            <Table play={play}>
              {drawable ? (
                <Bottles play={play} heaps={table.heaps} takes={table.takes} />
              ) : (
                <>
                  <p class="stage position">{table.spelling}</p>
                  <MoveButtons play={play} />
                </>
              )}
            </Table>
          )}
        </Outcome>
      </Card>
      <div class="stack">
        <Card title={say("The game", "Игра")} tools={<SideChoice play={play} />}>
          <Row>
            <RulesField field={rules} run={play.run} />
            <TextField
              label={say("Bottles in each row", "Бутылок в каждом ряду")}
              field={start}
              marks={faultIn(play.run, "size")}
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
          {tab.value === "analysis" && <Analysis request={extend(from(present), { explain: true })} />}
          {tab.value === "written" && <WrittenGame game={game} />}
        </Tabs>
      </div>
    </div>
  );
}
