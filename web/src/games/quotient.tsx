/** The misère quotient of a heap game, or the genus of each heap. */
import { useRun } from "../engine/use-run";
import { useChoice, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Row } from "../ui/controls";
import { DOCUMENT, TABLE } from "../ui/downloads";
import { Card, Tabs } from "../ui/layout";
import { OptionLabels } from "../ui/option-labels";
import { Report } from "../ui/report";
import { ArgumentField } from "../ui/text-field";
import { HEAP_LABELS, KnownGames, onHeapGame, RulesField } from "./heap-rules";

export function QuotientView() {
  const say = useSay();
  const rules = useText("rules", "kayles");
  const to = useText("to");
  const tab = useChoice("tab", ["quotient", "table", "genus"]);
  const options = { to: to.value, table: tab.value === "table", genus: tab.value === "genus" };
  const run = useRun(onHeapGame("quotient", rules.value, [], options));
  const titles = {
    quotient: say("Quotient", "Фактор"),
    table: say("Multiplication", "Умножение"),
    genus: say("Genus", "Род"),
  };
  return (
    <OptionLabels.Provider value={HEAP_LABELS}>
      <Card>
        <Row>
          <RulesField field={rules} run={run} />
          <ArgumentField
            label={say(...HEAP_LABELS.to)}
            placeholder={say("all", "все")}
            field={to}
            run={run}
          />
        </Row>
        <KnownGames field={rules} games={["kayles", "take:1,3,4", "0.75", "0.34", "0.15", "0.123"]} />
      </Card>
      <Tabs label={say("The result", "Результат")} field={tab} titles={titles}>
        <Report
          run={run}
          only={options.table ? "p.answer, .table:last-of-type" : undefined}
          class="beside"
          name="quotient"
          extensions={[...DOCUMENT, ...TABLE]}
          print
        />
      </Tabs>
    </OptionLabels.Provider>
  );
}
