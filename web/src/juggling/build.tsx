/** Build a pattern by walking through the states. A walk that returns to its start is juggled. */
import { useEffect, useRef } from "preact/hooks";
import { command } from "../engine/request";
import { faultIn, useRun } from "../engine/use-run";
import { useChoice, useFlag, useResetting, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, Row, Select, Toggle } from "../ui/controls";
import { Document, having, light } from "../ui/document";
import { Card, Tabs } from "../ui/layout";
import { Outcome } from "../ui/outcome";
import { TextField } from "../ui/text-field";
import { DIAGRAM } from "./diagrams";
import { Preview } from "./preview";

type Edge = [from: string, throwName: string, to: string];

interface Walk {
  edges: Edge[];
  /** Where the throws so far lead. */
  state: string;
}

interface WalkProps {
  space: { balls: string; height: string; multiplex: string | undefined };
  edges: Edge[];
}

function Walker({ space, edges }: WalkProps) {
  const say = useSay();
  const box = useRef<HTMLDivElement>(null);
  const view = useChoice("diagram", ["graph", "grid", "table"]);
  const start = useText("start", edges[0]?.[0]);
  const made = useText("throws");
  const throws = made.value.split(" ").filter(Boolean);
  const walked = throws.length > 0;

  const walk = walked && { from: start.value, throw: made.value };
  const run = useRun<Walk>(command("states", [], { ...space, view: view.value, ...walk }));
  const html = run.result?.html;
  const state = run.result?.data.state ?? start.value;
  const exits = edges.filter(([from]) => from === state);
  const take = (edge: Edge | undefined) => {
    if (edge && run.state === "done") made.set([...throws, edge[1]].join(" "));
  };
  const onClick = (data: DOMStringMap) =>
    take(exits.find(([from, name, to]) => data.state === to || (data.from === from && data.throw === name)));

  useEffect(() => {
    light(box.current, "now", having({ state }));
    light(
      box.current,
      "open",
      [having({ from: state }), ...exits.map(([, , to]) => `g${having({ state: to })}`)].join(),
    );
  });

  const states = Object.fromEntries(edges.map(([from]) => [from, from]));
  const titles = {
    graph: say("Graph", "Граф"),
    grid: say("Grid", "Решётка"),
    table: say("Table", "Таблица"),
  };
  return (
    <div class="columns">
      <Card>
        <p class="stage position walk" role="status">
          {throws.join("") || (
            <span class="aside">{say("Choose the first throw", "Выберите первый бросок")}</span>
          )}
        </p>
        <p>
          {say("Throws from the state", "Броски из состояния")} <b>{state}</b>:
        </p>
        <div class="moves" role="group" aria-label={say("Throws", "Броски")}>
          {exits.map((edge, at) => (
            <button
              key={at}
              type="button"
              class={edge[2] === start.value ? "move win" : "move"}
              onClick={() => take(edge)}
            >
              <strong>{edge[1]}</strong> <span>→ {edge[2]}</span>{" "}
              {edge[2] === start.value && <em>{say("closes the loop", "замыкает трюк")}</em>}
            </button>
          ))}
        </div>
        <Row>
          <Button
            label={say("Undo", "Назад")}
            icon="undo"
            disabled={!walked}
            onClick={() => made.set(throws.slice(0, -1).join(" "))}
          />
          <Button
            label={say("Clear", "Очистить")}
            icon="cross"
            disabled={!walked}
            onClick={() => made.set("")}
          />
          {!walked && <Select label={say("Start from", "Начать с")} field={start} titles={states} />}
        </Row>
        {walked && run.state === "done" && run.result?.data.state === start.value && (
          <Preview pattern={throws.join("")} />
        )}
      </Card>
      <Tabs label={say("Diagrams", "Диаграммы")} field={view} titles={titles}>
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
    </div>
  );
}

export function BuildView() {
  const say = useSay();
  const balls = useResetting(useText("balls", "3"), "throws", "start");
  const height = useResetting(useText("height", "5"), "throws", "start");
  const multiplex = useResetting(useFlag("multiplex"), "throws", "start");
  const space = { balls: balls.value, height: height.value, multiplex: multiplex.value ? "2" : undefined };
  const run = useRun<Walk>(command("states", [], space), "data");
  const edges = run.state === "done" ? run.result?.data.edges : undefined;
  return (
    <>
      <Card>
        <Row>
          <TextField look="short" label={say("Balls", "Мячей")} field={balls} marks={faultIn(run, "balls")} />
          <TextField
            look="short"
            label={say("Highest throw", "Высота")}
            field={height}
            marks={faultIn(run, "height")}
          />
          <Toggle label={say("Multiplex", "Мультиплекс")} field={multiplex} />
        </Row>
        <Outcome run={run} />
      </Card>
      {edges && <Walker space={space} edges={edges} />}
    </>
  );
}
