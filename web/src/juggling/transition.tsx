/** The ways between two patterns, and the routine that practises one of them. */
import { command, extend } from "../engine/request";
import { useRun } from "../engine/use-run";
import { useChange, useFlag, useResetting, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Examples, Row, Suggestions, Toggle } from "../ui/controls";
import { Document } from "../ui/document";
import { DOCUMENT, Downloads } from "../ui/downloads";
import { Card, More } from "../ui/layout";
import { Outcome, Warnings } from "../ui/outcome";
import { ArgumentField } from "../ui/text-field";
import { Show, type Siteswap } from "./diagrams";
import { Juggler } from "./juggler";

interface Transition {
  transitions: string[];
  /** Its parts are a trick, the way there, the other trick and the way back. */
  routine: { pattern?: string; beats: number[] };
}

const MOST_OFFERED = "48";

const EXAMPLES = [
  ["3", "51"],
  ["4", "741"],
  ["3", "(4,2x)*"],
  ["5", "91"],
] as const;

function inTransition([from = 0, there = 0, to = 0]: number[] = []): (beat: number) => boolean {
  return (beat) => (from <= beat && beat < from + there) || beat >= from + there + to;
}

export function TransitionView() {
  const say = useSay();
  const change = useChange();
  const from = useResetting(useText("from", EXAMPLES[0][0]), "choose");
  const to = useResetting(useText("to", EXAMPLES[0][1]), "choose");
  const height = useResetting(useText("height"), "choose");
  const forbid = useResetting(useText("forbid"), "choose");
  const length = useResetting(useText("length"), "choose");
  const anyBeat = useResetting(useFlag("any-beat"), "choose");
  const choose = useText("choose", "1");

  const limits = {
    height: height.value,
    forbid: forbid.value,
    length: length.value,
    "any-beat": anyBeat.value,
  };
  const request = command("transition", [from.value, to.value], { ...limits, choose: choose.value });
  const run = useRun<Transition>(extend(request, { limit: MOST_OFFERED }));
  const { transitions = [], routine } = run.result?.data ?? {};
  const whole = useRun<Siteswap>(routine?.pattern ? command("siteswap", [routine.pattern]) : null).result;
  const html = run.result?.html;
  const downloads = <Downloads request={request} name="transition" extensions={["svg", ...DOCUMENT]} />;

  return (
    <>
      <Card>
        <Row>
          <ArgumentField look="large" label={say("From", "Из трюка")} field={from} run={run} />
          <ArgumentField look="large" label={say("To", "В трюк")} field={to} run={run} />
        </Row>
        <Examples
          items={EXAMPLES.map(([one, other]) => ({
            title: `${one} → ${other}`,
            current: one === from.value && other === to.value,
            choose: () => change({ from: one, to: other, choose: null }),
          }))}
        />
        <More title={say("Conditions", "Условия")} inUse={Object.values(limits).filter(Boolean).length}>
          <Row>
            <ArgumentField label={say("Highest throw", "Не выше")} field={height} run={run} />
            <ArgumentField label={say("Avoid throws", "Без бросков")} field={forbid} run={run} />
            <ArgumentField label={say("Beats", "Тактов")} field={length} run={run} />
            <Toggle label={say("At any beat", "С любого такта")} field={anyBeat} />
          </Row>
        </More>
        <Outcome run={run}>
          <Warnings run={run} />
          <Document class="row" html={html} only="p.answer" />
          {transitions.length > 1 && (
            <Suggestions
              label={say("Watch:", "Показать:")}
              items={transitions.map((title, at) => ({
                title,
                current: String(at + 1) === choose.value,
                choose: () => choose.set(String(at + 1)),
              }))}
            />
          )}
          {!routine?.pattern && (
            <>
              <Document class="facts" html={html} only="p:has(strong)" />
              {html?.includes('class="juggling"') && <Juggler html={html} />}
              {routine && downloads}
            </>
          )}
        </Outcome>
      </Card>
      {whole?.data.states && (
        <Show pattern={whole} stressed={inTransition(routine?.beats)}>
          <Document class="facts" html={html} only="p:has(strong)" />
          {downloads}
        </Show>
      )}
    </>
  );
}
