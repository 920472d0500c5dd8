/** Takes a table: pasted, or as a file that is dropped or chosen. It is read in the browser and goes nowhere. */
import { useState } from "preact/hooks";
import type { Run } from "../engine/use-run";
import { useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Button } from "./controls";
import { Icon } from "./icons";
import { Notice } from "./layout";
import { ArgumentField } from "./text-field";

const MOST_MEGABYTES = 32;

interface TextFile {
  name: string;
  text: string;
}

interface FileDropProps {
  label: string;
  /** What would read the file in the program. */
  command: string;
  onRead: (file: TextFile) => void;
}

function FileDrop({ label, command, onRead }: FileDropProps) {
  const say = useSay();
  const [over, setOver] = useState(false);
  const [refused, setRefused] = useState<File>();
  const tooLarge = (file: File) => file.size > MOST_MEGABYTES * 2 ** 20;

  const read = async (file: File | undefined, encoding = "utf-8") => {
    if (!file || tooLarge(file)) return setRefused(file);
    try {
      const text = new TextDecoder(encoding, { fatal: true }).decode(await file.arrayBuffer());
      setRefused(undefined);
      onRead({ name: file.name, text });
    } catch {
      setRefused(file);
    }
  };

  const hover = (event: DragEvent) => {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") void read(event.dataTransfer?.files[0]);
  };

  return (
    <>
      <label class={over ? "drop over" : "drop"} onDragOver={hover} onDragLeave={hover} onDrop={hover}>
        <Icon name="upload" />
        {label}
        <input
          class="unseen"
          type="file"
          accept=".csv,.tsv,.txt,.jsonl"
          onChange={({ currentTarget: input }) => {
            void read(input.files?.[0]);
            // Otherwise the same file, once mended, could not be chosen again.
            input.value = "";
          }}
        />
      </label>
      {refused && tooLarge(refused) && (
        <Notice kind="error">
          {say(
            `${refused.name} is over ${MOST_MEGABYTES} MB, too large for a browser. Use the program: jocus ${command} FILE`,
            `Файл ${refused.name} больше ${MOST_MEGABYTES} МБ, для браузера это много. Запустите программу: jocus ${command} ФАЙЛ`,
          )}
        </Notice>
      )}
      {refused && !tooLarge(refused) && (
        <Notice kind="error">
          {say(
            `${refused.name} is not UTF-8 text. Russian Excel saves CSV in Windows-1251; a workbook must be saved as CSV first.`,
            `Файл ${refused.name} — не текст в UTF-8. Русский Excel сохраняет CSV в Windows-1251; книгу Excel сначала сохраните как CSV.`,
          )}
          <Button
            label={say("Read as Windows-1251", "Прочитать как Windows-1251")}
            onClick={() => void read(refused, "windows-1251")}
          />
        </Notice>
      )}
    </>
  );
}

/** A file can be far larger than an address, and is still on the disk after a reload, so it is not a field. */
export function useTable(name: string, example: string) {
  const pasted = useText(name, example);
  const [dropped, setDropped] = useState<TextFile>();
  return { pasted, dropped, setDropped, file: dropped ?? { name: `${name}.csv`, text: pasted.value } };
}

interface TableInputProps {
  label: string;
  table: ReturnType<typeof useTable>;
  run: Run;
}

export function TableInput({ label, table: { pasted, dropped, setDropped, file }, run }: TableInputProps) {
  const say = useSay();
  const place = run.result?.data.error_place;
  return (
    <>
      <FileDrop label={label} command={run.request?.command ?? ""} onRead={setDropped} />
      {dropped ? (
        <Button
          icon="cross"
          label={say(`Close ${dropped.name}`, `Закрыть ${dropped.name}`)}
          onClick={() => setDropped(undefined)}
        />
      ) : (
        <ArgumentField
          look="prose"
          label={say("Or paste the table", "Или вставьте таблицу")}
          field={pasted}
          run={run}
          source={file.name}
        />
      )}
      {dropped && place?.source === dropped.name && (
        <Notice kind="error">
          {say(`See line ${place.line} of the file.`, `Смотрите строку ${place.line} файла.`)}
        </Notice>
      )}
    </>
  );
}
