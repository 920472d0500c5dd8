/** Every view passes axe-core and fits the screen: wide, light and English, then narrow, dark and Russian. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type axe from "axe-core";
import type { Page } from "playwright-core";
import { DESKTOP, open, PHONE, STILL } from "./support/browser";
import { flow } from "./support/flow";

const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");

const STATES: Record<string, string>[] = [
  {},
  { "solve.tab": "map" },
  { "solve.tab": "tree" },
  { "solve.tab": "python" },
  { "solve.tab": "play", "solve.hints": "1" },
  { "solve.text": "По вторникам ходить запрещено." },
  { "solve.as": "form", "solve.rules": "position a\nmove a += 1\nend a >" },
  { view: "practice", "practice.seed": "1", "practice.19": "1", "practice.checked-19": "1" },
  { view: "heaps", "heaps.hints": "1", "heaps.side": "second" },
  { view: "board", "board.side": "second" },
  { view: "grundy" },
  { view: "quotient" },
  { view: "graph" },
  { view: "pattern" },
  { view: "pattern", "pattern.diagram": "grid" },
  { view: "build", "build.throws": "4 2", "build.diagram": "table" },
  { view: "search" },
  { view: "transition", "transition.diagram": "ladder" },
  { view: "worksheet" },
  { view: "audit" },
];

function faults(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
      resultTypes: ["violations"],
    });
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const { scrollWidth, clientWidth } = document.documentElement;
    return [
      ...serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
      ...(scrollWidth > clientWidth ? ["the page scrolls sideways"] : []),
    ];
  });
}

async function checkAll(page: Page): Promise<void> {
  await page.evaluate(AXE);
  const found: string[] = [];
  for (const state of STATES) {
    await open(page, state);
    found.push(...(await faults(page)).map((fault) => `${JSON.stringify(state)} ${fault}`));
  }
  assert.deepEqual(found, []);
}

flow("on a desktop", {}, checkAll, { ...DESKTOP, ...STILL });
flow("on a phone", {}, checkAll, { ...PHONE, ...STILL, colorScheme: "dark", locale: "ru" });
