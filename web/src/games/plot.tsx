/** The library's plot of Grundy values. To zoom is to ask for the plot of a narrower range of heaps. */
import { useRef, useState } from "preact/hooks";
import { useSay } from "../state/preferences";
import { Button } from "../ui/controls";
import { Document, part } from "../ui/document";

export interface Range {
  from: number;
  to: number;
}

const NARROWEST = 16;
/** A shorter drag, in pixels, is a click. */
const SHORTEST_DRAG = 8;

interface PlotProps {
  html: string | undefined;
  shown: Range;
  /** The last heap that may be shown. */
  last: number;
  onZoom: (range: Range) => void;
}

export function Plot({ html, shown, last, onZoom }: PlotProps) {
  const say = useSay();
  const box = useRef<HTMLDivElement>(null);
  const [drag, setDrag] = useState<[number, number]>();
  const width = shown.to - shown.from;
  const middle = shown.from + width / 2;

  const look = (centre: number, wanted: number) => {
    const span = Math.round(Math.min(Math.max(wanted, NARROWEST), last));
    const from = Math.round(Math.min(Math.max(centre - span / 2, 0), last - span));
    onZoom({ from, to: from + span });
  };

  const endDrag = () => {
    const area = box.current?.querySelector("rect[data-from]")?.getBoundingClientRect();
    setDrag(undefined);
    if (!drag || !area) return;
    const [one, other] = drag;
    const heapsInPixel = width / area.width;
    const pixels = Math.abs(one - other);
    const centre = shown.from + ((one + other) / 2 - area.left) * heapsInPixel;
    look(centre, pixels < SHORTEST_DRAG ? width / 2 : pixels * heapsInPixel);
  };

  const edge = box.current?.getBoundingClientRect().left ?? 0;
  return (
    <>
      <div
        class="plot"
        onPointerDown={({ button, clientX }) => button === 0 && setDrag([clientX, clientX])}
        onPointerMove={({ clientX }) => drag && setDrag([drag[0], clientX])}
        onPointerUp={endDrag}
        onPointerLeave={endDrag}
        onPointerCancel={() => setDrag(undefined)}
      >
        <Document html={html} only={part("plot")} holder={box} />
        {drag && (
          <div
            class="band"
            style={{ left: `${Math.min(...drag) - edge}px`, width: `${Math.abs(drag[0] - drag[1])}px` }}
          />
        )}
      </div>
      <div class="row centred screen-only">
        <Button
          look="bare"
          icon="plus"
          label={say("Zoom in", "Ближе")}
          disabled={width <= NARROWEST}
          onClick={() => look(middle, width / 2)}
        />
        <Button
          look="bare"
          icon="minus"
          label={say("Zoom out", "Дальше")}
          disabled={width >= last}
          onClick={() => look(middle, width * 2)}
        />
        <Button
          look="bare"
          icon="left"
          label={say("Smaller heaps", "Влево")}
          disabled={shown.from === 0}
          onClick={() => look(shown.from, width)}
        />
        <Button
          look="bare"
          icon="right"
          label={say("Larger heaps", "Вправо")}
          disabled={shown.to >= last}
          onClick={() => look(shown.to, width)}
        />
        <Button
          look="bare"
          icon="whole"
          label={say("Show all", "Показать всё")}
          disabled={width >= last}
          onClick={() => look(0, last)}
        />
        <p class="aside">
          {say(
            "Click or drag on the plot to zoom in.",
            "Чтобы приблизить, нажмите на график или выделите участок.",
          )}
        </p>
      </div>
    </>
  );
}
