/**
 * Shows an HTML fragment of the library's. This is the only markup that the page takes from
 * anywhere: the library escapes all text in it, and the page's policy forbids scripts besides.
 */
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { shortenTables } from "./long-tables";

interface DocumentProps {
  html: string | undefined;
  /** A CSS selector: only what it matches is shown. */
  only?: string;
  class?: string;
  /** Told the data attributes of what was clicked, if it matches the selector. */
  clicks?: [selector: string, onClick: (data: DOMStringMap) => void];
  /** Gets the element that holds the document. */
  holder?: RefObject<HTMLDivElement | null>;
}

/** The page tells errors in its own way, and has its own palette. Graphviz's titles are mere numbers. */
const LEFT_OUT = "p.error, p.warning, style, g.graph title";

/** Graphviz passes on only an id, such as "move 111 4 1011"; tables have the same as data attributes. */
function describeGraph(root: ParentNode): void {
  for (const element of root.querySelectorAll<SVGElement>("g.graph [id]")) {
    const [kind, from, ...throws] = element.id.split(/,?\s/);
    const to = throws.pop();
    if (kind === "state") Object.assign(element.dataset, { state: from });
    if (kind === "move") Object.assign(element.dataset, { from, throw: throws[0], to });
  }
}

export function Document({ html = "", only, class: kind = "", clicks, holder }: DocumentProps) {
  const own = useRef<HTMLDivElement>(null);
  const box = holder ?? own;
  useLayoutEffect(() => {
    const shown = new AbortController();
    const template = document.createElement("template");
    template.innerHTML = html;
    template.content.querySelectorAll(LEFT_OUT).forEach((element) => element.remove());
    describeGraph(template.content);
    shortenTables(template.content, shown.signal);
    box.current?.replaceChildren(...(only ? template.content.querySelectorAll(only) : [template.content]));
    return () => shown.abort();
  }, [html, only, box]);
  const onClick = ({ target }: MouseEvent) => {
    const element = clicks && (target as Element).closest<HTMLElement>(clicks[0]);
    if (element) clicks[1](element.dataset);
  };
  return <div class={`document ${kind}`} ref={box} onClick={onClick} />;
}

/** A selector for the elements with these data attributes. */
export function having(data: Record<string, string>): string {
  const tests = Object.entries(data).map(([name, value]) => `[data-${name}="${CSS.escape(value)}"]`);
  return tests.join("");
}

/** A selector for one of the named parts that a document is divided into. */
export function part(name: string): string {
  return having({ part: name });
}
