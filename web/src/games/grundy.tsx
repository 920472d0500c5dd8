/** A heap game's Grundy values: the plot, the facts about them, and the period. */
import { command, extend } from "../engine/request";
import { faultIn, useRun } from "../engine/use-run";
import { useChange, useResetting, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, Row } from "../ui/controls";
import { Document, part } from "../ui/document";
import { DOCUMENT, Downloads, PICTURE, TABLE } from "../ui/downloads";
import { Card } from "../ui/layout";
import { Outcome } from "../ui/outcome";
import { TextField } from "../ui/text-field";
import { Plot } from "./plot";
import { KnownGames, RulesField } from "./rules-field";

/** The search takes all its ten seconds on an unsolved game, so it waits to be asked for. */
function Period({ rules }: { rules: string }) {
  const say = useSay();
  const asked = useText("period");
  const request = command("grundy", [rules]);
  const run = useRun(asked.value === rules ? request : null);
  return (
    <Card title={say("The period", "Период")}>
      {run.request ? (
        <>
          <Outcome run={run}>
            <Document html={run.result?.html} only="p, ul, pre, .table" />
          </Outcome>
          <Downloads request={request} name="period" extensions={DOCUMENT} />
        </>
      ) : (
        <Row>
          <Button
            look="primary"
            label={say("Find and prove the period", "Найти и доказать период")}
            onClick={() => asked.set(rules)}
          />
        </Row>
      )}
    </Card>
  );
}

export function GrundyView() {
  const say = useSay();
  const change = useChange();
  const rules = useText("rules", "officers");
  const last = useResetting(useText("to", "20000"), "left", "right", "last");
  const left = useText("left");
  const right = useText("right", last.value);
  const values = command("grundy", [rules.value], { from: left.value, to: right.value || "0" });
  const run = useRun(extend(values, { summary: true }));
  const html = run.result?.html;
  const [, from, to] = /data-from="(\d+)" data-to="(\d+)"/.exec(html ?? "") ?? [];
  /** The number that the library read from what was typed, remembered once the plot shows less. */
  const lastHeap = useText("last", to);

  return (
    <>
      <Card>
        <Row>
          <RulesField field={rules} run={run} />
          <TextField label={say("Heaps up to", "Кучи до")} field={last} marks={faultIn(run, "to")} />
        </Row>
        <KnownGames field={rules} games={["officers", "kayles", "dawson", "grundy", "0.127", "0.007"]} />
        <Outcome run={run}>
          {to && (
            <>
              <Plot
                html={html}
                shown={{ from: Number(from), to: Number(to) }}
                last={Number(lastHeap.value)}
                onZoom={({ from, to }) =>
                  change({ left: String(from), right: String(to), last: lastHeap.value })
                }
              />
              <Downloads request={values} name="grundy" extensions={[...PICTURE, ...TABLE, "txt", "json"]} />
            </>
          )}
        </Outcome>
      </Card>
      {to && (
        <div class="columns">
          <Card title={say("The values", "Значения")}>
            <Document html={html} only={part("summary")} />
          </Card>
          <Period rules={rules.value} />
        </div>
      )}
    </>
  );
}
