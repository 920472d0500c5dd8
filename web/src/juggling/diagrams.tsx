/** A valid pattern: juggled on one side, and on the other a diagram on which its state lights up. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { command, extend } from "../engine/request";
import { useRun, type Result } from "../engine/use-run";
import { useChoice, useFlag } from "../state/address";
import { useSay, type Say } from "../state/preferences";
import { Store, useStore } from "../state/store";
import { Toggle } from "../ui/controls";
import { Document, having } from "../ui/document";
import { Downloads, PICTURE, TABLE } from "../ui/downloads";
import { Card, Tabs } from "../ui/layout";
import { light, reveal } from "../ui/lighting";
import { Outcome } from "../ui/outcome";
import { Juggler, Throws } from "./juggler";

/** The JSON of `siteswap`, as far as the page reads it. */
export interface Siteswap {
  pattern: string;
  valid: boolean;
  jugglers: number;
  rhythm: string;
  /** The state before each beat. */
  states: string[];
  /** What is thrown on each beat. */
  throws: string[];
  collisions: { throws: { begin: number; end: number }[] }[];
  suggestions: string[];
  patterns: string[];
}

export const DIAGRAM = "figure, .table:has([data-from])";
/** Of a diagram with more states than this, only the surroundings of the pattern are drawn. */
export const MOST_STATES = "15";

export function stateViews(say: Say) {
  return { graph: say("Graph", "Граф"), grid: say("Grid", "Решётка"), table: say("Table", "Таблица") };
}

interface DiagramProps {
  pattern: Result<Siteswap>;
  beat: Store<number>;
}

/** Lights what matches, and keeps it in sight unless the user is looking through the diagram. */
function follow(diagram: Element | null, selector: string): void {
  light(diagram, "now", selector);
  if (!diagram?.matches(":hover, :focus-within")) reveal(diagram?.querySelector("td.now, g.now"));
}

function StateDiagram({ pattern, beat, view }: DiagramProps & { view: string }) {
  const box = useRef<HTMLDivElement>(null);
  const say = useSay();
  const whole = useFlag("whole");
  const request = command("states", [], {
    trace: pattern.data.pattern,
    view,
    near: !whole.value && MOST_STATES,
  });
  const run = useRun<{ states_shown: number }>(request);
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
    follow(box.current, `${having({ state: from })}, ${having({ from, to })}:is(.mark, .strong)`);
  }, [html, now, states]);

  return (
    <>
      <Outcome run={run}>
        <Document class={whole.value ? "diagram whole" : "diagram"} html={html} only={DIAGRAM} holder={box} />
      </Outcome>
      {(whole.value || run.result?.data.states_shown) && (
        <Toggle label={say("Show every state", "Показать все состояния")} field={whole} />
      )}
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
    follow(box.current, having({ beat: String(now % rungsInLoop) }));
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
  /** The beats to set apart from the others. */
  stressed?: (beat: number) => boolean;
  /** What is said of the pattern. */
  children: ComponentChildren;
}

export function Show({ pattern, stressed, children }: ShowProps) {
  const say = useSay();
  const [beat] = useState(() => new Store(0));
  const choice = useChoice("diagram", ["graph", "grid", "table", "ladder", "causal"]);
  const ofTime = { ladder: say("Ladder", "Лестница"), causal: say("Causal", "Связи") };
  // There are no state diagrams of passing, or of a change of rhythm.
  const titles = {
    ...(pattern.data.jugglers === 1 && pattern.data.rhythm !== "mixed" && stateViews(say)),
    ...ofTime,
  };
  const view = choice.value in titles ? choice.value : "ladder";
  return (
    <div class="columns show">
      <Card>
        <Juggler html={pattern.html} beat={beat}>
          <Throws throws={pattern.data.throws ?? []} beat={beat} stressed={stressed} />
        </Juggler>
      </Card>
      <Tabs label={say("Diagrams", "Диаграммы")} field={{ ...choice, value: view }} titles={titles}>
        {view === "ladder" || view === "causal" ? (
          <TimeDiagram pattern={pattern} beat={beat} picture={view} />
        ) : (
          <StateDiagram pattern={pattern} beat={beat} view={view} />
        )}
      </Tabs>
      <Card>{children}</Card>
    </div>
  );
}
