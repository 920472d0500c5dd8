/** A picture or table of the library's in which one cell is chosen, by pointer or by arrow keys. */
import { useEffect, useRef } from "preact/hooks";
import { Document } from "./document";
import { centre, light, reveal } from "./lighting";

interface PickerProps {
  html: string | undefined;
  only?: string;
  /** Fits the picture to the width of its frame, instead of scrolling it. */
  fitted: boolean;
  /** CSS selectors: of all that can be chosen, and of what is. */
  cells: string;
  chosen: string;
  onPick: (data: DOMStringMap) => void;
}

const DIRECTIONS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Straying from the line of travel counts this many times as much as distance along it. */
const STRAYING_COST = 4;

function nearest(cells: HTMLElement[], from: HTMLElement, [right, down]: [number, number]) {
  const [fromX, fromY] = centre(from);
  let best: { cell?: HTMLElement; cost: number } = { cost: Infinity };
  for (const cell of cells) {
    const [x, y] = centre(cell);
    const along = (x - fromX) * right + (y - fromY) * down;
    const cost = along + STRAYING_COST * Math.abs((x - fromX) * down + (y - fromY) * right);
    if (along > 1 && cost < best.cost) best = { cell, cost };
  }
  // Past the end of a row, go on with the next.
  return best.cell ?? cells[cells.indexOf(from) + right];
}

/** Keeps the labels of a map's rows and columns at the edges of its frame, as sticky headers stay in a table. */
function pinLabels({ target }: Event): void {
  const frame = target as HTMLElement;
  for (const labels of frame.querySelectorAll<SVGGElement>("[data-labels]")) {
    const { a: scale, e: left, f: top } = labels.ownerSVGElement?.getScreenCTM() ?? new DOMMatrix();
    const edge = frame.getBoundingClientRect();
    const side = labels.dataset.labels;
    const right = side === "columns" ? 0 : (edge.left - left) / scale;
    const down = side === "rows" ? 0 : (edge.top - top) / scale - labels.getBBox().y;
    labels.setAttribute("transform", `translate(${Math.max(right, 0)} ${Math.max(down, 0)})`);
  }
}

export function Picker({ html, only, fitted, cells, chosen, onPick }: PickerProps) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    light(box.current, "chosen", chosen);
    reveal(box.current?.querySelector(chosen));
  }, [html, chosen, fitted]);

  const onKeyDown = (event: KeyboardEvent) => {
    const direction = DIRECTIONS[event.key];
    if (!direction || !box.current) return;
    event.preventDefault();
    const all = [...box.current.querySelectorAll<HTMLElement>(cells)];
    const from = box.current.querySelector<HTMLElement>(chosen);
    const next = from ? nearest(all, from, direction) : all[0];
    if (next) onPick(next.dataset);
  };

  return (
    <div class={fitted ? "picker" : "picker scrolled"} onKeyDown={onKeyDown} onScrollCapture={pinLabels}>
      <Document html={html} only={only} holder={box} clicks={[cells, onPick]} />
    </div>
  );
}
