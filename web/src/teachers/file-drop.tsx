/** Takes a text file, dropped or chosen. It is read in the browser and goes nowhere. */
import { useState } from "preact/hooks";
import { useSay } from "../state/preferences";
import { Button } from "../ui/controls";
import { Icon } from "../ui/icons";
import { Notice } from "../ui/layout";

const MOST_MEGABYTES = 32;

export interface TextFile {
  name: string;
  text: string;
}

interface FileDropProps {
  label: string;
  accept: string;
  onRead: (file: TextFile) => void;
}

export function FileDrop({ label, accept, onRead }: FileDropProps) {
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
          accept={accept}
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
            `${refused.name} is over ${MOST_MEGABYTES} MB, too large for a browser. Use the program: jocus audit FILE`,
            `Файл ${refused.name} больше ${MOST_MEGABYTES} МБ, для браузера это много. Запустите программу: jocus audit ФАЙЛ`,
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
