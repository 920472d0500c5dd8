/** A browser freezes for seconds while it lays out a huge table, so the rows enter as they are scrolled to. */

const CELLS_AT_A_TIME = 10_000;
const LEAST_ROW_HEIGHT = 24;

function holdBack(frame: Element, body: HTMLTableSectionElement, signal: AbortSignal): void {
  const rows = [...body.rows];
  const batch = Math.ceil(CELLS_AT_A_TIME / (rows[0]?.cells.length ?? 1));
  if (rows.length <= batch) return;
  const add = (count: number) => rows.splice(0, count).forEach((row) => body.append(row));
  const nearsTheEnd = () => frame.scrollTop + 2 * frame.clientHeight > frame.scrollHeight;
  body.replaceChildren();
  // Even the widest table must be tall enough to scroll.
  add(Math.max(batch, Math.ceil(screen.height / LEAST_ROW_HEIGHT)));
  frame.addEventListener("scroll", () => nearsTheEnd() && add(batch), { signal });
  addEventListener("beforeprint", () => add(rows.length), { signal });
}

/** Lasts until the signal aborts. */
export function shortenTables(root: ParentNode, signal: AbortSignal): void {
  for (const frame of root.querySelectorAll(".table")) {
    const body = frame.querySelector("tbody");
    if (body) holdBack(frame, body, signal);
  }
}
