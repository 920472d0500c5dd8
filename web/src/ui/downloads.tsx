/** Saves a result in the program's formats, by running its request again in the chosen one. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Request } from "../engine/protocol";
import { extend } from "../engine/request";
import { useRun } from "../engine/use-run";
import { useSay } from "../state/preferences";
import { Button } from "./controls";
import { save, SOURCE_FORMATS, toFile, type Extension } from "./files";
import { Icon } from "./icons";
import { RunStatus } from "./outcome";

export const DOCUMENT: Extension[] = ["html", "md", "txt", "json"];
export const TABLE: Extension[] = ["csv", "xlsx"];
export const PICTURE: Extension[] = ["svg", "png"];

interface DownloadsProps {
  request: Request;
  /** The file's name, without its extension. */
  name: string;
  extensions: readonly Extension[];
  /** Offers printing, which is also how a browser makes a PDF. */
  print?: boolean;
}

/** Saves once. A result that a limit cut short is saved too, under the message that says so. */
function Download({ request, name, extension }: DownloadsProps & { extension: Extension }) {
  const run = useRun(extend(request, { format: SOURCE_FORMATS[extension] }), "bytes");
  const { result } = run;
  const saved = useRef(false);
  useEffect(() => {
    if (!result || saved.current || result.output.length === 0) return;
    saved.current = true;
    void toFile(result, extension).then((file) => save(`${name}.${extension}`, file));
  }, [result, name, extension]);
  return <RunStatus run={run} />;
}

export function Downloads(props: DownloadsProps) {
  const say = useSay();
  const label = say("Download", "Скачать");
  const [order, setOrder] = useState<{ number: number; extension: Extension; of: DownloadsProps }>();
  return (
    <>
      <div class="downloads suggestions" role="group" aria-label={label}>
        <span>
          <Icon name="download" /> {label}
        </span>
        {props.extensions.map((extension) => (
          <button
            key={extension}
            type="button"
            class="chip"
            onClick={() => setOrder({ number: (order?.number ?? 0) + 1, extension, of: props })}
          >
            {extension.toUpperCase()}
          </button>
        ))}
        {props.print && (
          <Button label={say("Print or PDF", "Печать или PDF")} icon="print" onClick={() => print()} />
        )}
      </div>
      {order && <Download key={order.number} {...order.of} extension={order.extension} />}
    </>
  );
}
