/** Checks a bank of statements and keys, given as a file or pasted from a spreadsheet. */
import { useRun } from "../engine/use-run";
import { BANK } from "../exam/examples";
import { useFlag } from "../state/address";
import { useSay } from "../state/preferences";
import { Toggle } from "../ui/controls";
import { DOCUMENT, TABLE } from "../ui/downloads";
import { Card } from "../ui/layout";
import { Report } from "../ui/report";
import { TableInput, useTable } from "../ui/table-input";

export function AuditView() {
  const say = useSay();
  const bank = useTable("audit", "bank", BANK);
  const faults = useFlag("faults");
  const run = useRun(bank.request({ faults: faults.value }));
  return (
    <div class="columns with-sidebar">
      <Card class="screen-only">
        <TableInput
          label={say(
            "Drop a CSV or JSON Lines file here, or choose one",
            "Перетащите сюда файл CSV или JSON Lines или выберите его",
          )}
          table={bank}
          run={run}
        />
      </Card>
      <Card
        title={say("The findings", "Итог проверки")}
        tools={<Toggle label={say("Only the faults", "Только ошибки")} field={faults} />}
      >
        <Report run={run} class="findings" name="audit" extensions={[...TABLE, ...DOCUMENT]} print />
      </Card>
    </div>
  );
}
