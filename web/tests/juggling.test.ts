import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { settled, STILL } from "./support/browser";
import { flow, press, shows, texts, type } from "./support/flow";

function clock(page: Page): Promise<number> {
  return page.locator(".juggler svg.jocus").evaluate((svg: SVGSVGElement) => svg.getCurrentTime());
}

async function clockPasses(page: Page, seconds: number): Promise<void> {
  while ((await clock(page)) <= seconds) await page.waitForTimeout(20);
}

async function litState(page: Page): Promise<string | null> {
  return page.locator(".now[data-state]").first().getAttribute("data-state");
}

flow("a pattern is juggled, and obeys pause and speed", {}, async (page) => {
  const ball = page.locator(".juggler .ball").first();
  await press(page, "Juggling", "link");
  const [start, place] = [await clock(page), await ball.boundingBox()];
  await clockPasses(page, start + 0.05);
  await press(page, "Pause");
  const paused = await clock(page);
  assert.notDeepEqual(await ball.boundingBox(), place);

  await page.getByRole("slider", { name: "Speed" }).fill("0.1");
  await settled(page);
  assert.equal(await clock(page), paused);
  const began = Date.now();
  await press(page, "Play");
  await clockPasses(page, paused + 0.02);
  const gained = (await clock(page)) - paused;
  assert.ok(gained < (0.11 * (Date.now() - began)) / 1000, `${gained} s at a tenth of the speed`);
});

flow(
  "the state lights up on the graph, the grid and the ladder",
  { view: "pattern", "pattern.text": "441" },
  async (page) => {
    for (const diagram of ["Graph", "Grid", "Ladder"]) {
      await press(page, diagram, "tab");
      for (const state of ["111", "1011", "1101"]) {
        assert.equal(await litState(page), state, diagram);
        assert.deepEqual(await texts(page, ".throws .now"), [state === "1101" ? "1" : "4"]);
        await press(page, "Next beat");
      }
    }
    await press(page, "Grid", "tab");
    assert.equal(await page.locator("td.now").getAttribute("data-to"), "1011");
    await press(page, "Box");
    assert.equal(await litState(page), "(1,101)");
    await type(page, "Siteswap", "db97531");
    assert.equal(await page.locator("tbody tr").count(), 15, "of 1716 states");
    assert.equal(await litState(page), "1111111");
    await press(page, "Passing");
    assert.equal(await page.locator(".juggler .ball").count(), 6);
  },
  STILL,
);

flow("an impossible pattern is marked, and mended with a click", { view: "pattern" }, async (page) => {
  await type(page, "Siteswap", "5 4 3 5");
  assert.deepEqual(await texts(page, "mark.fault"), ["5", "4", "3"]);
  await type(page, "Siteswap", "432");
  await press(page, "423");
  await shows(page.locator(".facts"), /423: 3 balls/);
  await type(page, "Siteswap", "53$1");
  assert.deepEqual(await texts(page, "mark.fault"), ["$"]);
});

flow(
  "a pattern is built on the graph, along the grid and with buttons",
  { view: "build" },
  async (page) => {
    await page.locator('g[data-state="10011"]').click();
    await settled(page);
    await press(page, "Grid", "tab");
    await page.locator('td[data-from="10011"][data-throw="3"]').click();
    await settled(page);
    await press(page, "1 → 111 closes the loop");
    await shows(page.locator("p.answer"), /531: 3 balls/);
    await press(page, "More about it");
    await shows(page.locator(".facts"), /531: 3 balls/);
  },
  STILL,
);

flow(
  "a transition is found, chosen and juggled",
  { view: "transition" },
  async (page) => {
    await shows(page.locator(".facts"), /33 ‹4› 5151 ‹2›/);
    assert.deepEqual(await texts(page, ".throws .stressed"), ["4", "2"]);
    await press(page, "5 → 91");
    await page.getByRole("group", { name: "Watch:" }).getByRole("button").last().click();
    await settled(page);
    const [chosen] = await page
      .getByRole("group", { name: "Watch:" })
      .locator("[aria-current=true]")
      .allTextContents();
    await shows(page.locator(".facts"), new RegExp(`‹${chosen}›`));
    assert.equal(await page.locator(".juggler .ball").count(), 5);
    await type(page, "To", "4");
    await shows(page.locator("p.answer").first(), /From 5 to 4/);
  },
  STILL,
);

flow(
  "a search obeys its filters, counts, and marks a bad one",
  { view: "search", "search.height": "5", "search.period": "3" },
  async (page) => {
    assert.deepEqual(await texts(page, "[role=option] b"), ["441", "522", "531", "450"]);
    await press(page, /450/, "option");
    await shows(page.locator("p.answer"), /450: 3 balls/);
    await type(page, "Without throws", "2");
    await press(page, "Ground state", "checkbox");
    assert.deepEqual(await texts(page, "[role=option] b"), ["441", "531"]);
    await press(page, "Count", "radio");
    await shows(page.locator("p.answer"), /\b2$/);
    await press(page, "List", "radio");
    await type(page, "Period", "three");
    assert.deepEqual(await texts(page, "mark.fault"), ["three"]);
  },
  STILL,
);

// Limit: A list of patterns | the first 10^6
flow(
  "a million results scroll, with only a screenful in the page",
  { view: "search", "search.balls": "5", "search.height": "12", "search.period": "11" },
  async (page) => {
    const list = page.getByRole("listbox", { name: "The first 1,000,000" });
    await list.evaluate((box) => box.scrollTo(0, box.scrollHeight / 2));
    await page.locator('[aria-posinset="500005"]').waitFor();
    await list.press("End");
    await settled(page);
    const last = page.locator("[aria-selected=true][aria-posinset='1000000']");
    const [inner, outer] = [await last.boundingBox(), await list.boundingBox()];
    assert.ok(inner && outer && Math.abs(inner.y + inner.height - outer.y - outer.height) < 4);
    await shows(page.locator("p.answer"), new RegExp(`^${await last.locator("b").innerText()}: 5 balls`));
    assert.ok((await page.getByRole("option").count()) < 40);
  },
  STILL,
);
