/** A heap game's Grundy values: the plot, the facts about them, and the period. */
import { extend } from "../engine/request";
import { useRun } from "../engine/use-run";
import { useChange, useResetting, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, Row } from "../ui/controls";
import { Document, part } from "../ui/document";
import { DOCUMENT, Downloads, PICTURE, TABLE } from "../ui/downloads";
import { Card } from "../ui/layout";
import { OptionLabels } from "../ui/option-labels";
import { Outcome } from "../ui/outcome";
import { Report } from "../ui/report";
import { ArgumentField } from "../ui/text-field";
import { HEAP_LABELS, KnownGames, onHeapGame, RulesField } from "./heap-rules";
import { Plot } from "./plot";

/** The search takes all its ten seconds on an unsolved game, so it waits to be asked for. */
function Period({ rules }: { rules: string }) {
  const say = useSay();
  const asked = useText("period");
  const run = useRun(asked.value === rules ? onHeapGame("grundy", rules) : null);
  return (
    <Card title={say("The period", "Период")}>
      {run.request ? (
        <Report run={run} only="p, ul, pre, .table" name="period" extensions={DOCUMENT} />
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
  const values = onHeapGame("grundy", rules.value, [], { from: left.value, to: right.value || "0" });
  const run = useRun(extend(values, { summary: true }));
  const html = run.result?.html;
  const [, from, to] = /data-from="(\d+)" data-to="(\d+)"/.exec(html ?? "") ?? [];
  /** The number that the library read from what was typed, remembered once the plot shows less. */
  const lastHeap = useText("last", to);

  return (
    <OptionLabels.Provider value={HEAP_LABELS}>
      <Card>
        <Row>
          <RulesField field={rules} run={run} />
          <ArgumentField label={say(...HEAP_LABELS.to)} field={last} run={run} />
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
    </OptionLabels.Provider>
  );
}
