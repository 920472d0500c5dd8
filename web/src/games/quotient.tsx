/** The misère quotient of a heap game, or the genus of each heap. */
import { command } from "../engine/request";
import { faultIn, useRun } from "../engine/use-run";
import { useChoice, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Row } from "../ui/controls";
import { Document } from "../ui/document";
import { DOCUMENT, Downloads, TABLE } from "../ui/downloads";
import { Card, Tabs } from "../ui/layout";
import { Outcome, Warnings } from "../ui/outcome";
import { TextField } from "../ui/text-field";
import { KnownGames, RulesField } from "./rules-field";

export function QuotientView() {
  const say = useSay();
  const rules = useText("rules", "kayles");
  const to = useText("to");
  const tab = useChoice("tab", ["quotient", "table", "genus"]);
  const options = { to: to.value, table: tab.value === "table", genus: tab.value === "genus" };
  const request = command("quotient", [rules.value], options);
  const run = useRun(request);
  const titles = {
    quotient: say("Quotient", "Фактор"),
    table: say("Multiplication", "Умножение"),
    genus: say("Genus", "Род"),
  };
  return (
    <>
      <Card>
        <Row>
          <RulesField field={rules} run={run} />
          <TextField
            label={say("Heaps up to", "Кучи до")}
            placeholder={say("all", "все")}
            field={to}
            marks={faultIn(run, "to")}
          />
        </Row>
        <KnownGames field={rules} games={["kayles", "take:1,3,4", "0.75", "0.26", "0.15", "0.123"]} />
      </Card>
      <Tabs label={say("The result", "Результат")} field={tab} titles={titles}>
        <Outcome run={run}>
          <Warnings run={run} />
          <Document
            html={run.result?.html}
            only={options.table ? "p.answer, .table:last-of-type" : undefined}
          />
        </Outcome>
        <Downloads request={request} name="quotient" extensions={[...DOCUMENT, ...TABLE]} print />
      </Tabs>
    </>
  );
}
