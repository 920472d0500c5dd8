/** Makes worksheets, and shows the sheets, the keys or the solutions as they will print. */
import { command } from "../engine/request";
import { useRun } from "../engine/use-run";
import { useChoice, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, Row } from "../ui/controls";
import { Document } from "../ui/document";
import { DOCUMENT, Downloads, TABLE } from "../ui/downloads";
import { Card, More, Tabs } from "../ui/layout";
import { Outcome, Warnings } from "../ui/outcome";
import { ArgumentField } from "../ui/text-field";
import { freshSeed, KindFields, useKind } from "./families";

const NAMES_FILE = "names.txt";
const MODEL_FILE = "model.txt";

export function WorksheetView() {
  const say = useSay();
  const kind = useKind();
  const variants = useText("variants", "4");
  const seed = useText("seed", "1");
  const names = useText("names");
  const model = useText("like");
  const tab = useChoice("tab", ["sheets", "keys", "solutions"]);

  const named = names.value.trim() !== "";
  const modelled = model.value.trim() !== "";
  const options = {
    ...kind.options,
    ...(named ? { names: NAMES_FILE } : { variants: variants.value }),
    ...(modelled && { like: MODEL_FILE, family: undefined }),
    seed: seed.value,
    keys: tab.value === "keys",
    solutions: tab.value === "solutions",
  };
  const files = {
    ...(named && { [NAMES_FILE]: names.value }),
    ...(modelled && { [MODEL_FILE]: model.value }),
  };
  const request = { ...command("worksheet", [], options), files };
  const run = useRun(request);
  const titles = {
    sheets: say("Sheets", "Листы"),
    keys: say("Keys", "Ключи"),
    solutions: say("Solutions", "Решения"),
  };

  return (
    <div class="columns with-sidebar">
      <Card class="screen-only class-list">
        <KindFields kind={kind} />
        <Row>
          {!named && <ArgumentField label={say("Variants", "Вариантов")} field={variants} run={run} />}
          <ArgumentField label={say("Set number", "Номер набора")} field={seed} run={run} />
          <Button
            look="bare"
            icon="again"
            label={say("Another set", "Другой набор")}
            onClick={() => seed.set(freshSeed())}
          />
        </Row>
        <ArgumentField
          look="prose"
          label={say("Pupils, one a line (optional)", "Ученики, по одному в строке (необязательно)")}
          field={names}
          run={run}
          source={NAMES_FILE}
        />
        <More title={say("Like a problem of mine", "По образцу моей задачи")} inUse={Number(modelled)}>
          <ArgumentField
            look="prose"
            label={say("Its moves stay, and its numbers change", "Ходы останутся, а числа поменяются")}
            field={model}
            run={run}
            source={MODEL_FILE}
          />
        </More>
      </Card>
      <Tabs label={say("What to print", "Что печатать")} field={tab} titles={titles}>
        <Downloads
          request={request}
          name={tab.value}
          extensions={options.keys ? [...TABLE, ...DOCUMENT] : DOCUMENT}
          print
        />
        <Outcome run={run}>
          <Warnings run={run} />
          <div class="sheets" tabIndex={0} role="group" aria-label={titles[tab.value]}>
            <Document html={run.result?.html} class={tab.value === "keys" ? "keys" : undefined} />
          </div>
        </Outcome>
      </Tabs>
    </div>
  );
}
