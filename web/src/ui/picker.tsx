/** A picture or table of the library's in which one cell is chosen, by pointer or by arrow keys. */
import { useEffect, useRef } from "preact/hooks";
import { Document, light } from "./document";

interface PickerProps {
  html: string | undefined;
  only?: string;
  /** Shrinks the picture to its frame, instead of scrolling it. */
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
/** How far from the middle of its frame a cell may be, as a share of the frame. */
const IN_SIGHT = 0.46;

function centre(element: Element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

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

/** Scrolls the picture, and not the page, if the cell is out of sight. */
function reveal(cell: Element | null | undefined): void {
  const frame = cell?.closest("figure");
  if (!cell || !frame) return;
  const [x, y] = centre(cell);
  const [middleX, middleY] = centre(frame);
  const beyond = (distance: number, size: number) => (Math.abs(distance) > size * IN_SIGHT ? distance : 0);
  frame.scrollBy(beyond(x - middleX, frame.clientWidth), beyond(y - middleY, frame.clientHeight));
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
    <div class={fitted ? "picker" : "picker scrolled"} onKeyDown={onKeyDown}>
      <Document html={html} only={only} holder={box} clicks={[cells, onPick]} />
    </div>
  );
}
