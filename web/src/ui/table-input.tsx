/** Takes a table: pasted, or as a file that is dropped or chosen. It is read in the browser and goes nowhere. */
import { useState } from "preact/hooks";
import { onFile, type Options } from "../engine/request";
import type { Run } from "../engine/use-run";
import { useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Button } from "./controls";
import { Icon } from "./icons";
import { Notice } from "./layout";
import { ArgumentField } from "./text-field";

const MOST_MEGABYTES = 32;

/** What was dropped: its text, or else why it has none. */
interface Dropped {
  file: File;
  text?: string;
  fault?: "size" | "binary" | "encoding";
}

async function read(file: File, encoding?: string): Promise<Dropped> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) return { file, fault: "size" };
  const bytes = new Uint8Array(await file.arrayBuffer().catch(() => new ArrayBuffer(1)));
  // Excel's "Unicode text" is UTF-16, with a mark. No other text has a zero byte, and every workbook has.
  const isWide = bytes[0] === 0xff && bytes[1] === 0xfe;
  if (!isWide && bytes.includes(0)) return { file, fault: "binary" };
  try {
    const decoder = new TextDecoder(encoding ?? (isWide ? "utf-16le" : "utf-8"), { fatal: true });
    return { file, text: decoder.decode(bytes) };
  } catch {
    return { file, fault: "encoding" };
  }
}

function FileDrop({ label, onDrop }: { label: string; onDrop: (dropped: Dropped) => void }) {
  const [over, setOver] = useState(false);
  const take = (file: File | undefined) => void (file && read(file).then(onDrop));
  const hover = (event: DragEvent) => {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer?.files[0]);
  };

  return (
    <label class={over ? "drop over" : "drop"} onDragOver={hover} onDragLeave={hover} onDrop={hover}>
      <Icon name="upload" />
      {label}
      <input
        class="unseen"
        type="file"
        accept=".csv,.tsv,.txt,.jsonl"
        onChange={({ currentTarget: input }) => {
          take(input.files?.[0]);
          // Otherwise the same file, once mended, could not be chosen again.
          input.value = "";
        }}
      />
    </label>
  );
}

interface RefusalProps {
  dropped: Dropped;
  /** What would read the file in the program. */
  command: string;
  onRead: (dropped: Dropped) => void;
}

function Refusal({ dropped: { file, fault }, command, onRead }: RefusalProps) {
  const say = useSay();
  const causes = {
    size: say(
      `${file.name} is over ${MOST_MEGABYTES} MB, too large for a browser. Use the program: jocus ${command} FILE`,
      `Файл ${file.name} больше ${MOST_MEGABYTES} МБ, для браузера это много. Запустите программу: jocus ${command} ФАЙЛ`,
    ),
    binary: say(
      `${file.name} cannot be read as text. Save a workbook as “CSV UTF-8” first.`,
      `Файл ${file.name} не читается как текст. Книгу Excel сначала сохраните как «CSV UTF-8».`,
    ),
    encoding: say(
      `${file.name} is not UTF-8 text. Russian Excel saves CSV in Windows-1251, which loses the signs ≤ and ≥; “CSV UTF-8” keeps them.`,
      `Файл ${file.name} — не текст в UTF-8. Русский Excel сохраняет CSV в Windows-1251 и теряет при этом знаки ≤ и ≥; надёжнее «CSV UTF-8».`,
    ),
  };
  if (!fault) return null;
  return (
    <Notice kind="error">
      {causes[fault]}
      {fault === "encoding" && (
        <Button
          label={say("Read as Windows-1251", "Прочитать как Windows-1251")}
          onClick={() => void read(file, "windows-1251").then(onRead)}
        />
      )}
    </Notice>
  );
}

/** A file can be far larger than an address, and is still on the disk after a reload, so it is not a field. */
export function useTable(command: string, field: string, example: string) {
  const pasted = useText(field, example);
  const [dropped, setDropped] = useState<Dropped>();
  const name = dropped?.file.name ?? `${field}.csv`;
  const text = dropped ? dropped.text : pasted.value;
  /** Null while the file cannot be read, so that no other table's result stays on show. */
  const request = (options: Options) => (text === undefined ? null : onFile(command, name, text, options));
  return { command, pasted, dropped, setDropped, name, request };
}

interface TableInputProps {
  label: string;
  table: ReturnType<typeof useTable>;
  run: Run;
}

export function TableInput({
  label,
  table: { command, pasted, dropped, setDropped, name },
  run,
}: TableInputProps) {
  const say = useSay();
  const place = run.result?.data.error_place;
  return (
    <>
      <FileDrop label={label} onDrop={setDropped} />
      {dropped && <Refusal dropped={dropped} command={command} onRead={setDropped} />}
      {dropped ? (
        <Button
          icon="cross"
          label={say(`Close ${name}`, `Закрыть ${name}`)}
          onClick={() => setDropped(undefined)}
        />
      ) : (
        <ArgumentField
          look="prose"
          label={say("Or paste the table", "Или вставьте таблицу")}
          field={pasted}
          run={run}
          source={name}
        />
      )}
      {dropped && place?.source === name && (
        <Notice kind="error">
          {say(`See line ${place.line} of the file.`, `Смотрите строку ${place.line} файла.`)}
        </Notice>
      )}
    </>
  );
}
