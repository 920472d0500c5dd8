/**
 * A list of any length, of which only the rows in view are in the page.
 *
 * Browsers cap an element's height below that of a million rows. A longer list therefore scrolls in
 * proportion: each row is placed relative to the scroll position, which for a short list is simply
 * its own place.
 */
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";

const ROW_HEIGHT = 34;
const ROWS_IN_VIEW = 13;
/** Rows beyond the edges, which a quick scroll reveals before the next frame is drawn. */
const SPARE_ROWS = 10;
const TALLEST = 12_000_000;

interface LongListProps {
  label: string;
  count: number;
  row: (index: number) => ComponentChildren;
  chosen: number;
  onChoose: (index: number) => void;
}

export function LongList({ label, count, row, chosen, onChoose }: LongListProps) {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);

  const view = Math.min(count, ROWS_IN_VIEW) * ROW_HEIGHT;
  const height = Math.min(count * ROW_HEIGHT, TALLEST);
  const scale = height > view ? (count * ROW_HEIGHT - view) / (height - view) : 1;
  const offset = scrolled * scale;
  const first = Math.max(Math.floor(offset / ROW_HEIGHT) - SPARE_ROWS, 0);
  const shown = Math.min(ROWS_IN_VIEW + 2 * SPARE_ROWS, count - first);

  // The chosen row stays in view, whether a key or a link chose it.
  useEffect(() => {
    const top = chosen * ROW_HEIGHT;
    const present = (box.current?.scrollTop ?? 0) * scale;
    box.current?.scrollTo(0, Math.min(Math.max(present, top + ROW_HEIGHT - view), top) / scale);
  }, [chosen, scale, view]);

  const onKeyDown = (event: KeyboardEvent) => {
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: ROWS_IN_VIEW,
      PageUp: -ROWS_IN_VIEW,
      Home: -count,
      End: count,
    };
    const step = steps[event.key as keyof typeof steps] as number | undefined;
    if (!step) return;
    event.preventDefault();
    onChoose(Math.min(Math.max(chosen + step, 0), count - 1));
  };

  return (
    <div
      class="long-list"
      style={{ height: `${view}px`, lineHeight: `${ROW_HEIGHT}px` }}
      ref={box}
      role="listbox"
      aria-label={label}
      aria-activedescendant={first <= chosen && chosen < first + shown ? `${id}-${chosen}` : undefined}
      tabIndex={0}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${height}px` }}>
        {Array.from({ length: shown }, (_, at) => first + at).map((index) => (
          <div
            key={index}
            id={`${id}-${index}`}
            style={{ top: `${scrolled + index * ROW_HEIGHT - offset}px` }}
            role="option"
            aria-selected={index === chosen}
            aria-posinset={index + 1}
            aria-setsize={count}
            onClick={() => onChoose(index)}
          >
            {row(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
