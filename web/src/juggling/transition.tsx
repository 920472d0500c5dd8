/** The ways between two patterns, and the routine that practises one of them. */
import { command, extend } from "../engine/request";
import { faultIn, useRun } from "../engine/use-run";
import { useChange, useFlag, useResetting, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Row, Suggestions, Toggle } from "../ui/controls";
import { Document } from "../ui/document";
import { DOCUMENT, Downloads } from "../ui/downloads";
import { Card } from "../ui/layout";
import { Outcome, Warnings } from "../ui/outcome";
import { TextField } from "../ui/text-field";
import { Show, type Siteswap } from "./diagrams";
import { Juggler } from "./juggler";

interface Transition {
  transitions: string[];
  routine: { pattern?: string };
}

const MOST_OFFERED = "48";

const EXAMPLES = [
  ["3", "51"],
  ["4", "741"],
  ["3", "(4,2x)*"],
  ["5", "91"],
] as const;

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
  const account = <Document class="facts" html={run.result?.html} only="p" />;
  const animated = run.result?.html.includes('class="juggling"');

  return (
    <>
      <Card>
        <Row>
          <TextField look="large" label={say("From", "Из трюка")} field={from} marks={faultIn(run, "from")} />
          <TextField look="large" label={say("To", "В трюк")} field={to} marks={faultIn(run, "to")} />
        </Row>
        <Row>
          <TextField
            look="short"
            label={say("Highest throw", "Не выше")}
            field={height}
            marks={faultIn(run, "height")}
          />
          <TextField
            look="short"
            label={say("Avoid throws", "Без бросков")}
            field={forbid}
            marks={faultIn(run, "forbid")}
          />
          <TextField
            look="short"
            label={say("Beats", "Тактов")}
            field={length}
            marks={faultIn(run, "length")}
          />
          <Toggle label={say("At any beat", "С любого такта")} field={anyBeat} />
        </Row>
        <Suggestions
          label={say("Examples:", "Примеры:")}
          items={EXAMPLES.map(([one, other]) => ({
            title: `${one} → ${other}`,
            current: one === from.value && other === to.value,
            choose: () => change({ from: one, to: other, choose: null }),
          }))}
        />
        <Outcome run={run}>
          <Warnings run={run} />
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
              {account}
              {animated && <Juggler html={run.result?.html} />}
              {routine && <Downloads request={request} name="transition" extensions={DOCUMENT} />}
            </>
          )}
        </Outcome>
      </Card>
      {whole?.data.states && <Show pattern={whole} saved={request} caption={account} />}
    </>
  );
}
