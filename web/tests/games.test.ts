import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { settled } from "./support/browser";
import { download, flow, press, shows, texts, type } from "./support/flow";

async function followHints(page: Page): Promise<void> {
  await press(page, "Hints", "checkbox");
  while ((await page.locator(".bottle.starred").count()) > 0) {
    for (const bottle of await page.locator(".bottle.starred").all()) {
      if ((await bottle.getAttribute("aria-pressed")) === "false") await bottle.click();
    }
    await press(page, "Make the move");
  }
}

flow("the hints win at bottles, in normal and in misère play", {}, async (page) => {
  await press(page, "Games", "link");
  await followHints(page);
  await shows(page.locator(".situation"), /You won/);
  assert.equal(await page.locator(".review .mistake").count(), 0);

  await press(page, "Hints", "checkbox");
  await press(page, "Misère: the last move loses", "checkbox");
  await type(page, "Bottles in each row", "9");
  await press(page, "I move second", "radio");
  await followHints(page);
  await shows(page.locator(".situation"), /You won/);
});

flow(
  "a mistake is reviewed, and the game survives a reload",
  { view: "heaps", "heaps.position": "6" },
  async (page) => {
    await press(page, "Row 1, bottle 1");
    await press(page, "Row 1, bottle 2");
    await press(page, "Make the move");
    await page.reload();
    await settled(page);
    await shows(page.locator(".review"), /1st and 2nd bottles[^]*A mistake/);
    assert.equal(await page.locator(".fallen .bottle").count(), 2, "Jocus leaves 1 1 of the 4");
    await press(page, "Another game", "tab");
    await shows(page.getByRole("tabpanel"), /Mistakes/);
  },
);

flow("other heap games are played on the same bottles", { view: "heaps" }, async (page) => {
  await press(page, "Nim");
  await press(page, "Row 2, bottle 3");
  await shows(page.locator(".confirm"), /take 3, leaving 5/);
  await press(page, "Grundy’s game");
  await press(page, "Row 1, bottle 2");
  await shows(page.locator(".confirm"), /split into 2 and 3/);
  await type(page, "Name or octal code", "0.787");
  assert.deepEqual(await texts(page, "mark.fault"), ["8"]);
  await press(page, "Rules of your own");
  await press(page, "Row 1, bottle 1");
  await shows(page.locator(".confirm"), /take 2, leaving 3/);
});

flow(
  "a long table enters the page as it is scrolled, and whole for printing",
  { view: "heaps", "heaps.tab": "losing", "heaps.total": "32" },
  async (page) => {
    const rows = page.locator("tbody tr");
    const atFirst = await rows.count();
    await page.locator(".table").evaluate((frame) => frame.scrollTo(0, frame.scrollHeight));
    await rows.nth(atFirst).waitFor();
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    const lines = (await download(page, "CSV")).toString().trim().split("\n");
    assert.equal(await rows.count(), lines.length - 1);
  },
);

flow("a huge position is still answered", { view: "heaps", "heaps.tab": "analysis" }, async (page) => {
  await type(page, "Bottles in each row", "1000000000000 1000000000000");
  await shows(page.getByRole("tabpanel"), /second player wins/);
});

flow("noughts and crosses shows each move's value", { view: "board" }, async (page) => {
  assert.equal(await page.locator(".cell.draw").count(), 9);
  await press(page, "I move second", "radio");
  assert.equal(await page.locator(".sign.x").count(), 1);
  await press(page, /^\w\d loses in \d$/);
  await shows(page.locator(".review"), /A mistake/);
  while (await page.locator(".cell.loss").count()) await press(page, /^\w\d loses/);
  await shows(page.locator(".situation"), /Jocus won/);
  await press(page, "Every position", "tab");
  await shows(page.getByRole("tabpanel"), /5478/);
});

flow("a list of moves is solved and played", { view: "graph" }, async (page) => {
  await type(page, "Or paste the table", "a,b\nb,c\na,c");
  await shows(page.getByRole("tabpanel"), /From a, the first player wins, in 1 ply/);
  await press(page, "Play", "tab");
  await press(page, "b");
  await shows(page.getByRole("tabpanel"), /Jocus won[^]*Better: c/);
});

flow("the Grundy plot zooms, and the period is proved", { view: "grundy" }, async (page) => {
  const area = page.locator("rect[data-from]");
  const range = async () => [
    Number(await area.getAttribute("data-from")),
    Number(await area.getAttribute("data-to")),
  ];
  await press(page, "Zoom in");
  assert.deepEqual(await range(), [5000, 15000]);

  const { x, y, width, height } = (await area.boundingBox()) ?? assert.fail();
  await page.mouse.move(x + width * 0.1, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.3, y + height / 2);
  await page.mouse.up();
  await settled(page);
  const [from = 0, to = 0] = await range();
  assert.ok(Math.abs(from - 6000) < 50 && Math.abs(to - 8000) < 50, `${from} to ${to}`);
  await press(page, "Show all");
  assert.deepEqual(await range(), [0, 20000]);

  await press(page, "Kayles");
  assert.match((await download(page, "CSV")).toString(), /^27,8$/m);
  await press(page, "Find and prove the period");
  await shows(page.locator("main"), /period 12/i);
});

flow("the misère quotient of Kayles has order 40", { view: "quotient" }, async (page) => {
  await shows(page.getByRole("tabpanel"), /order 40/);
  await press(page, "Multiplication", "tab");
  assert.equal(await page.locator("tbody tr").count(), 40);
  await press(page, "Genus", "tab");
  await shows(page.getByRole("tabpanel"), /wild/);
});

flow(
  "a message names the page's field, and no old quotient stands for a new one",
  { view: "quotient", "quotient.rules": "nim" },
  async (page) => {
    await shows(page.getByRole("alert"), /“Heaps up to 32”/);
    await press(page, "0.75");
    await page.getByRole("textbox").first().fill("0.26");
    await page.getByRole("button", { name: "Cancel" }).waitFor();
    assert.doesNotMatch(await page.getByRole("tabpanel").innerText(), /0\.75/);
  },
);
