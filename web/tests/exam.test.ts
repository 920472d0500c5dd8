import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { CLIPBOARD, settled } from "./support/browser";
import { download, flow, press, shows, texts, type } from "./support/flow";

const STATEMENT = "The statement, in Russian";

const DOUBLING = `Петя и Ваня играют с кучей камней. За один ход можно добавить в кучу 1 камень или увеличить количество камней в 2 раза. Игра завершается, когда в куче становится не менее 30 камней. В начале в куче S камней, 1 ≤ S ≤ 29.
Задание 19. Найдите наименьшее значение S, при котором Петя может выиграть за один ход.`;

const WORDS = readFileSync("../examples/words.txt", "utf8");

const WITH_UNKNOWN_RULE = DOUBLING.replace("Игра", "По вторникам ходить запрещено. Игра");

flow("it opens on a solved example, and solves what is pasted", {}, async (page) => {
  assert.deepEqual(await texts(page, ".answer-value"), ["22", "18, 21", "17"]);
  await shows(page.getByRole("tabpanel"), /S ≥ 23/);
  for (const example of ["Two heaps", "Shrinking"]) {
    await press(page, example);
    assert.equal(await page.locator(".answer-value.brief").count(), 3);
    assert.equal(await page.locator(".notice").count(), 0);
  }

  await type(page, STATEMENT, DOUBLING);
  assert.deepEqual(await texts(page, ".answer-value"), ["15"]);
  await page.getByRole("button", { name: /move a \*= 2/ }).hover();
  await settled(page);
  assert.match((await texts(page, "mark.active")).join(""), /^увеличить .* 2 раза$/);
});

flow(
  "a pasted statement replaces the example, by the keyboard or by the button",
  {},
  async (page) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), DOUBLING);
    const statement = page.getByRole("textbox", { name: STATEMENT });
    await statement.click();
    await page.keyboard.press("ControlOrMeta+V");
    await settled(page);
    assert.equal(await statement.inputValue(), DOUBLING);

    await press(page, "Two heaps");
    await press(page, "Paste");
    await page.locator(".answer-value", { hasText: /^15$/ }).waitFor();
  },
  CLIPBOARD,
);

flow("an unknown phrase is marked, and the rules are finished by hand", {}, async (page) => {
  await type(page, STATEMENT, WITH_UNKNOWN_RULE);
  assert.match((await texts(page, "mark.fault")).join(""), /вторникам/);
  await shows(page.getByRole("alert").locator(".excerpt"), /По вторникам ходить запрещено/);
  await shows(page.locator(".reading"), /«добавить в кучу 1/);
  assert.deepEqual(await texts(page, ".answer-value.brief"), []);

  await press(page, "Finish in a form");
  await shows(page.locator(".notice"), /different game[^]*По «вторникам» ходить запрещено/);
  assert.deepEqual(await texts(page, ".answer-value"), ["15"]);
  await type(page, "move (line 3)", "a *= ж");
  assert.deepEqual(await texts(page, "mark.fault"), ["ж"]);
  await type(page, "move (line 3)", "a *= 3");
  await press(page, "Petya, move 2");
  assert.deepEqual(await texts(page, ".answer-value"), ["10", "3, 8"]);

  await press(page, "Rules", "radio");
  assert.match(await page.getByRole("textbox", { name: "The rule file" }).inputValue(), /move a \*= 3/);
  await press(page, "Statement", "radio");
  await press(page, "Finish as text");
  assert.deepEqual(await texts(page, ".answer-value"), ["10", "3, 8"]);

  await press(page, "Statement", "radio");
  await type(page, STATEMENT, "Здесь нет задачи.");
  await press(page, "Finish as text");
  assert.deepEqual(await texts(page, ".answer-value"), [], "the earlier problem's rules are gone");
});

flow("a question that is not understood is told of once, with its place", {}, async (page) => {
  await type(page, STATEMENT, DOUBLING.replace("может выиграть", "может по вторникам выиграть"));
  assert.deepEqual(await texts(page, ".unanswered .excerpt u"), ["вторникам"]);
  const [error = ""] = await texts(page, ".unanswered .answer-value");
  assert.equal((await page.locator("main").innerText()).split(error).length, 2);
});

flow("a position on the map tells its moves", { "solve.tab": "map" }, async (page) => {
  await page.locator('[data-position="17"]').click();
  await settled(page);
  await shows(page.locator(".why"), /17 \[L2\][^]*×3\s+51/);
  await page.keyboard.press("ArrowRight");
  await settled(page);
  await shows(page.locator(".why"), /18 \[W2\]/);

  await press(page, "Two heaps");
  await page.locator('[data-position="5, 17"]').click();
  await settled(page);
  await shows(page.locator(".why"), /\(10, 17\)/);
  assert.equal(await page.locator(".chosen").count(), 1);

  const frame = page.locator(".picker figure");
  await frame.evaluate((figure) => figure.scrollTo(300, 300));
  await settled(page);
  const [edge, corner] = [
    await frame.boundingBox(),
    await page.locator("[data-labels=corner]").boundingBox(),
  ];
  assert.ok(
    edge && corner && Math.hypot(edge.x - corner.x, edge.y - corner.y) < 1,
    "the labels stay in sight",
  );
});

const THREE_HEAPS =
  "position a, b, c\nmove a += 1\nmove b += 1\nmove c += 1\nend a + b + c >= 70\nstart 1, 1, S for S in 1..67";

flow(
  "three heaps have no map, and that is no error",
  { "solve.as": "rules", "solve.rules": THREE_HEAPS, "solve.tab": "map" },
  async (page) => {
    await shows(page.getByRole("tabpanel"), /have no map/);
    assert.equal(await page.getByRole("alert").count(), 0);
  },
);

flow("of a large map the part round the position is drawn", { "solve.tab": "map" }, async (page) => {
  await type(page, STATEMENT, DOUBLING.replace("30", "100000").replace("29", "99999"));
  assert.equal(await page.locator(".chosen").getAttribute("data-position"), "50000");
  await type(page, "Position", "S = 777");
  assert.equal(await page.locator(".chosen").getAttribute("data-position"), "777");
  assert.ok((await page.locator("[data-position]").count()) < 1000);
});

flow("a game of words has its trees", { "solve.text": WORDS }, async (page) => {
  await shows(page.getByRole("tabpanel"), /РЕКА[^]*ПАР/);
  await press(page, "Tree", "tab");
  await press(page, "2");
  await shows(page.getByRole("tabpanel"), /Petya wins/);
});

flow("the strategy tree unfolds", { "solve.tab": "tree", "solve.position": "17" }, async (page) => {
  await shows(page.getByRole("tabpanel"), /Vanya wins/);
  const nodes = await page.locator(".tree .node").count();
  await press(page, /^Petya \+1 → 18/);
  assert.equal(await page.locator(".tree .node").count(), nodes - 7);
  await press(page, /^Petya \+1 → 18/);
  assert.equal(await page.locator(".tree .node").count(), nodes);
  assert.match((await download(page, "SVG")).toString(), /<svg[^]*class="node/);
});

flow("the Python program is shown and saved", { "solve.tab": "python" }, async (page) => {
  await shows(page.locator(".program"), />= 67/);
  assert.equal(
    (await download(page, "solution.py")).toString(),
    await page.locator(".program").textContent(),
  );
});

flow("play points out a mistake", { "solve.tab": "play", "solve.position": "18" }, async (page) => {
  await press(page, "+1 → 19");
  await shows(page.locator(".review"), /A mistake\. Better: \+4/);
  await press(page, "Undo");
  await press(page, "Hints", "checkbox");
  await press(page, "+4 → 22 wins");
  await press(page, /^×3/);
  await shows(page.locator(".situation"), /You won/);
});

flow("results download in the program's formats", {}, async (page) => {
  assert.match((await download(page, "HTML")).toString(), /^<!doctype html>[^]*S ≥ 23/);
  assert.match((await download(page, "MD")).toString(), /^#+ /m);
  assert.match((await download(page, "JSON")).toString(), /"values": \[18, 21\]/);
  await press(page, "Map", "tab");
  assert.match((await download(page, "CSV")).toString(), /^22,L1,Vanya/m);
  assert.equal((await download(page, "PNG")).toString("latin1", 1, 4), "PNG");
  assert.match((await download(page, "XLSX")).toString("latin1"), /^PK[^]*xl\/worksheets\/sheet1\.xml/);
});

flow("on paper there is the problem and its solution, and no controls", { theme: "dark" }, async (page) => {
  await page.emulateMedia({ media: "print" });
  await shows(page.locator("body"), /Петя и Ваня играют[^]*18, 21[^]*S ≥ 23/);
  assert.equal(await page.locator("button:visible, nav:visible").count(), 0);
  assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "light");
});
