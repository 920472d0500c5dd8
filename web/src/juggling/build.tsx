/** Build a pattern by walking through the states. A walk that returns to its start is juggled. */
import { useEffect, useRef } from "preact/hooks";
import { command, type Options } from "../engine/request";
import { useRun } from "../engine/use-run";
import { useChoice, useFlag, useResetting, useText, type Field } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, Omitted, Row, Toggle } from "../ui/controls";
import { Document, having } from "../ui/document";
import { Card, Tabs } from "../ui/layout";
import { light, reveal } from "../ui/lighting";
import { Outcome } from "../ui/outcome";
import { ArgumentField } from "../ui/text-field";
import { DIAGRAM, MOST_STATES, stateViews } from "./diagrams";
import { Preview } from "./preview";

type Edge = [from: string, throwName: string, to: string];

interface Walk {
  /** Every throw from the states shown. */
  edges: Edge[];
  /** Where the throws so far lead. */
  state: string;
}

/** With multiplexes a state can have thousands of throws. */
const MOST_THROWS_LISTED = 120;

interface ThrowsProps {
  throws: Field<string[]>;
  state: string;
  start: string;
  exits: Edge[];
  take: (edge: Edge) => void;
}

function NextThrow({ throws, state, start, exits, take }: ThrowsProps) {
  const say = useSay();
  const walked = throws.value.length > 0;
  return (
    <Card>
      <p class="stage position walk" role="status">
        {throws.value.join("") || (
          <span class="aside">{say("Choose the first throw", "Выберите первый бросок")}</span>
        )}
      </p>
      <p>
        {say("Throws from the state", "Броски из состояния")} <b>{state}</b>:
      </p>
      <div class="moves" role="group" aria-label={say("Throws", "Броски")}>
        {exits.slice(0, MOST_THROWS_LISTED).map((edge, at) => {
          const [, name, to] = edge;
          return (
            <button
              key={at}
              type="button"
              class={to === start ? "move win" : "move"}
              onClick={() => take(edge)}
            >
              <strong>{name}</strong> <span>→ {to}</span>{" "}
              {to === start && <em>{say("closes the loop", "замыкает трюк")}</em>}
            </button>
          );
        })}
        <Omitted count={exits.length - MOST_THROWS_LISTED} />
      </div>
      <Row>
        <Button
          label={say("Undo", "Назад")}
          icon="undo"
          disabled={!walked}
          onClick={() => throws.set(throws.value.slice(0, -1))}
        />
        <Button
          label={say("Clear", "Очистить")}
          icon="cross"
          disabled={!walked}
          onClick={() => throws.set([])}
        />
      </Row>
    </Card>
  );
}

function Walker({ space, start }: { space: Options; start: string }) {
  const say = useSay();
  const box = useRef<HTMLDivElement>(null);
  const view = useChoice("diagram", ["graph", "grid", "table"]);
  const made = useText("throws");
  const throws = {
    value: made.value.split(" ").filter(Boolean),
    set: (all: string[]) => made.set(all.join(" ")),
  };

  const run = useRun<Walk>(
    command("states", [], { ...space, view: view.value, near: MOST_STATES, from: start, throw: made.value }),
  );
  const html = run.result?.html;
  const reached = run.result?.data.state;
  const state = reached ?? start;
  const exits = run.result?.data.edges?.filter(([from]) => from === state) ?? [];
  const take = (edge: Edge | undefined) => {
    if (edge && run.state === "done") throws.set([...throws.value, edge[1]]);
  };
  const onClick = (data: DOMStringMap) =>
    take(exits.find(([from, name, to]) => data.state === to || (data.from === from && data.throw === name)));

  const open = [having({ from: state }), ...exits.map(([, , to]) => `g${having({ state: to })}`)].join();
  useEffect(() => {
    light(box.current, "now", having({ state }));
    light(box.current, "open", open);
    reveal(box.current?.querySelector(".open"));
  }, [html, state, open]);

  return (
    <div class="columns show">
      <NextThrow throws={throws} state={state} start={start} exits={exits} take={take} />
      <Tabs label={say("Diagrams", "Диаграммы")} field={view} titles={stateViews(say)}>
        <Outcome run={run}>
          <Document
            class="diagram"
            html={html}
            only={DIAGRAM}
            holder={box}
            clicks={["[data-state], [data-throw]", onClick]}
          />
        </Outcome>
      </Tabs>
      {run.state === "done" && reached === start && (
        <Card>
          <Preview pattern={throws.value.join("")} />
        </Card>
      )}
    </div>
  );
}

export function BuildView() {
  const say = useSay();
  const balls = useResetting(useText("balls", "3"), "throws", "from");
  const height = useResetting(useText("height", "5"), "throws");
  const multiplex = useResetting(useFlag("multiplex"), "throws");
  const sync = useResetting(useFlag("sync"), "throws", "from");
  const from = useResetting(useText("from"), "throws");
  const space = {
    balls: balls.value,
    height: height.value,
    multiplex: multiplex.value && "2",
    sync: sync.value,
  };
  // The one state that this shows is the start, as the library spells it.
  const run = useRun<Walk>(command("states", [], { ...space, from: from.value, near: "1" }), "data");
  const start = run.state === "done" ? run.result?.data.edges?.[0]?.[0] : undefined;
  return (
    <>
      <Card>
        <Row>
          <ArgumentField label={say("Balls", "Мячей")} field={balls} run={run} />
          <ArgumentField label={say("Highest throw", "Высота")} field={height} run={run} />
          <ArgumentField label={say("Start from", "Начать с")} placeholder={start} field={from} run={run} />
          <Toggle label={say("Multiplex", "Мультиплекс")} field={multiplex} />
          <Toggle label={say("Synchronous", "Синхронно")} field={sync} />
        </Row>
        <Outcome run={run} />
      </Card>
      {start && <Walker space={space} start={start} />}
    </>
  );
}
