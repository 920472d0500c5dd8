/** A valid pattern: juggled on one side, and on the other a diagram on which its state lights up. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Request } from "../engine/protocol";
import { command, extend } from "../engine/request";
import { useRun, type Result } from "../engine/use-run";
import { useChoice } from "../state/address";
import { useSay } from "../state/preferences";
import { Store, useStore } from "../state/store";
import { Document, having, light } from "../ui/document";
import { DOCUMENT, Downloads, PICTURE, TABLE } from "../ui/downloads";
import { Card, Tabs } from "../ui/layout";
import { Outcome } from "../ui/outcome";
import { Juggler } from "./juggler";

/** The JSON of `siteswap`, as far as the page reads it. */
export interface Siteswap {
  pattern: string;
  valid: boolean;
  jugglers: number;
  /** The state before each beat. */
  states: string[];
  collisions: { throws: { begin: number; end: number }[] }[];
  suggestions: string[];
  patterns: string[];
}

export const DIAGRAM = "figure, .table:has([data-from])";

interface DiagramProps {
  pattern: Result<Siteswap>;
  beat: Store<number>;
}

function StateDiagram({ pattern, beat, view }: DiagramProps & { view: string }) {
  const box = useRef<HTMLDivElement>(null);
  const request = command("states", [], { trace: pattern.data.pattern, view });
  const run = useRun(request);
  const html = run.result?.html;
  const now = useStore(beat, Number);
  const { states } = pattern.data;

  useEffect(() => {
    if (!states) return;
    const drawn = (state: string) => box.current?.querySelector(having({ state }));
    const at = now % states.length;
    const [from = "", ...coming] = [...states.slice(at), ...states.slice(0, at + 1)];
    // A synchronous diagram has no state for the empty beat between throws.
    if (!drawn(from)) return;
    const to = coming.find(drawn) ?? from;
    light(box.current, "now", `${having({ state: from })}, ${having({ from, to })}:is(.mark, .strong)`);
  }, [html, now, states]);

  return (
    <>
      <Outcome run={run}>
        <Document class="diagram" html={html} only={DIAGRAM} holder={box} />
      </Outcome>
      <Downloads
        request={request}
        name="states"
        extensions={[...PICTURE, ...(view === "graph" ? (["dot"] as const) : TABLE)]}
      />
    </>
  );
}

function TimeDiagram({ pattern, beat, picture }: DiagramProps & { picture: "ladder" | "causal" }) {
  const box = useRef<HTMLDivElement>(null);
  const now = useStore(beat, Number);
  const period = pattern.data.states?.length ?? 1;
  const only = picture === "ladder" ? "figure:has(.rung)" : "figure:not(:has(.rung, .juggling))";
  useEffect(() => {
    const rungs = box.current?.querySelectorAll(".rung").length ?? 0;
    const rungsInLoop = Math.max(period, rungs - (rungs % period));
    light(box.current, "now", having({ beat: String(now % rungsInLoop) }));
  }, [pattern, only, now, period]);
  return (
    <>
      <Document class="diagram" html={pattern.html} only={only} holder={box} />
      <Downloads request={extend(pattern.request, { picture })} name={picture} extensions={PICTURE} />
    </>
  );
}

interface ShowProps {
  pattern: Result<Siteswap>;
  /** What the download buttons save. */
  saved: Request;
  /** Goes above those buttons. */
  caption: ComponentChildren;
}

export function Show({ pattern, saved, caption }: ShowProps) {
  const say = useSay();
  const [beat] = useState(() => new Store(0));
  const choice = useChoice("diagram", ["graph", "grid", "table", "ladder", "causal"]);
  const ofTime = { ladder: say("Ladder", "Лестница"), causal: say("Causal", "Причины") };
  const ofStates = {
    graph: say("Graph", "Граф"),
    grid: say("Grid", "Решётка"),
    table: say("Table", "Таблица"),
  };
  // There are no state diagrams of passing.
  const titles = { ...(pattern.data.jugglers === 1 && ofStates), ...ofTime };
  const view = choice.value in titles ? choice.value : "ladder";
  return (
    <div class="columns show">
      <Card>
        <Juggler html={pattern.html} beat={beat} />
      </Card>
      <Tabs label={say("Diagrams", "Диаграммы")} field={{ ...choice, value: view }} titles={titles}>
        {view === "ladder" || view === "causal" ? (
          <TimeDiagram pattern={pattern} beat={beat} picture={view} />
        ) : (
          <StateDiagram pattern={pattern} beat={beat} view={view} />
        )}
      </Tabs>
      <Card>
        {caption}
        <Downloads request={saved} name="juggling" extensions={["svg", ...DOCUMENT]} />
      </Card>
    </div>
  );
}
