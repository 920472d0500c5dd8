/** Checks a bank of statements and keys, given as a file or pasted from a spreadsheet. */
import { useState } from "preact/hooks";
import { onFile } from "../engine/request";
import { faultIn, useRun } from "../engine/use-run";
import { bankExample } from "../exam/examples";
import { useFlag, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, Toggle } from "../ui/controls";
import { Document } from "../ui/document";
import { DOCUMENT, Downloads, TABLE } from "../ui/downloads";
import { Card } from "../ui/layout";
import { Outcome, Warnings } from "../ui/outcome";
import { TextField } from "../ui/text-field";
import { FileDrop, type TextFile } from "./file-drop";

const PASTED = "bank.csv";

export function AuditView() {
  const say = useSay();
  const pasted = useText("bank", bankExample());
  /** A file can be far larger than an address, and is still on the disk after a reload. */
  const [file, setFile] = useState<TextFile>();
  const faults = useFlag("faults");
  const { name, text } = file ?? { name: PASTED, text: pasted.value };
  const request = onFile("audit", name, text, { faults: faults.value });
  const run = useRun(request);
  return (
    <div class="columns with-sidebar">
      <Card class="screen-only">
        <FileDrop
          label={say(
            "Drop a CSV or JSON Lines file here, or choose one",
            "Перетащите сюда файл CSV или JSON Lines или выберите его",
          )}
          accept=".csv,.tsv,.txt,.jsonl"
          onRead={setFile}
        />
        {file ? (
          <Button
            icon="cross"
            label={say(`Close ${file.name}`, `Закрыть ${file.name}`)}
            onClick={() => setFile(undefined)}
          />
        ) : (
          <TextField
            look="prose"
            label={say("Or paste the table", "Или вставьте таблицу")}
            field={pasted}
            marks={faultIn(run, PASTED)}
          />
        )}
      </Card>
      <Card
        title={say("The findings", "Итог проверки")}
        tools={<Toggle label={say("Only the faults", "Только ошибки")} field={faults} />}
      >
        <Outcome run={run}>
          <Warnings run={run} />
          <Document html={run.result?.html} />
        </Outcome>
        <Downloads request={request} name="audit" extensions={[...TABLE, ...DOCUMENT]} print />
      </Card>
    </div>
  );
}
