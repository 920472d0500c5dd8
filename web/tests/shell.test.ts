/** What holds for every view: links, languages, long work, and text that stays text. */
import assert from "node:assert/strict";
import { deflateRawSync } from "node:zlib";
import { address, CLIPBOARD, open, settled } from "./support/browser";
import { flow, press, shows, texts, type } from "./support/flow";

const MARKUP = `<img src=x onerror="document.title='run'"><script>document.title='run'</script>`;

flow("a reload and the Back button keep what was typed", {}, async (page) => {
  const statement = page.getByRole("textbox", { name: "The statement, in Russian" });
  const typed = (await statement.inputValue()).replace("67 камней", "64 камней").replace("66", "63");
  await statement.fill(typed);
  await page.reload();
  await settled(page);
  assert.equal(await statement.inputValue(), typed);
  assert.ok(page.url().length < 2 * typed.length, "a long state is packed");

  await press(page, "Juggling", "link");
  await page.goBack();
  await settled(page);
  assert.deepEqual(await texts(page, ".answer-value"), ["21", "7, 17, 20", "16"]);
});

flow(
  "a copied link reproduces its view and carries nothing from the others",
  { view: "pattern", "solve.text": "private" },
  async (page) => {
    await type(page, "Siteswap", "(4,2x)*");
    await press(page, "Copy a link to this view");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(link, address({ view: "pattern", "pattern.text": "(4,2x)*" }));
  },
  CLIPBOARD,
);

flow(
  "the language and the theme follow the browser until they are switched",
  {},
  async (page) => {
    await shows(page.locator(".answers"), /Ваня/);
    assert.equal(await page.locator("html[lang=ru][data-theme=dark]").count(), 1);
    await press(page, "Светлая тема");
    await press(page, "English");
    await shows(page.locator(".answers"), /Vanya/);
    assert.equal(await page.locator("html[lang=en][data-theme=light]").count(), 1);
  },
  { locale: "ru-RU", colorScheme: "dark" },
);

flow("markup in a text or a link stays text", {}, async (page) => {
  const links: Record<string, string>[] = [
    { "solve.text": MARKUP },
    { "solve.as": "rules", "solve.rules": `position a\nmove a += 1\nend a > 5 # ${MARKUP}\n${MARKUP}` },
    { "solve.tab": "map", "solve.position": `"]${MARKUP}` },
    { view: "pattern", "pattern.text": MARKUP },
    { view: "heaps", "heaps.rules": MARKUP, "heaps.tab": MARKUP },
    { view: "build", "build.throws": MARKUP, "build.from": `"]${MARKUP}` },
    { view: "graph", "graph.table": `a,${MARKUP.replaceAll('"', "'")}` },
    { view: "worksheet", "worksheet.names": MARKUP },
    { view: "audit", "audit.bank": `id,statement,key\n"${MARKUP.replaceAll('"', '""')}",x,1` },
  ];
  for (const link of links) {
    await open(page, link);
    assert.equal(await page.locator("main img, main script").count(), 0);
    assert.match(await page.title(), /Jocus/);
  }
  await open(page, { view: "constructor", lang: MARKUP, theme: MARKUP, "solve.tab": "__proto__" });
  assert.equal(await page.locator(".answer-value").count(), 3);
});

flow("a damaged link says so and shows the example", {}, async (page) => {
  const packed = (text: string) => deflateRawSync(text).toString("base64url");
  const whole = packed(JSON.stringify([["solve.text", "a long statement that was cut short"]]));
  for (const z of [whole.slice(0, -9), "!", packed("[1]")]) {
    await open(page, { z });
    await shows(page.locator(".notice"), /link is damaged/);
    assert.equal(await page.locator(".answer-value").count(), 3);
  }
});

flow(
  "long work shows progress, leaves the page alive, and can be cancelled",
  { view: "grundy" },
  async (page) => {
    await press(page, "0.007");
    await page.getByRole("textbox", { name: "Heaps up to" }).fill("20000000");
    await page.locator("progress[value]").waitFor();
    await page.getByRole("button", { name: "Dark theme" }).click();
    await press(page, "Cancel");
    await shows(page.locator(".notice"), /Cancelled[^]*jocus grundy 0.007 --to 20000000/);
    await type(page, "Heaps up to", "100");
    await shows(page.locator("main"), /heaps 1 to 100:/);
  },
);

flow(
  "a Worker that runs out of memory is replaced, and the input is kept",
  { view: "pattern" },
  async (page) => {
    // As on a phone that refuses the library its memory.
    const starve = () => {
      WebAssembly.Instance = function () {
        throw new RangeError("Out of memory");
      } as never;
      console.error = () => undefined;
    };
    await Promise.all(page.workers().map((worker) => worker.evaluate(starve)));
    await type(page, "Siteswap", "441");
    await shows(page.getByRole("alert").first(), /ran out of memory[^]*jocus siteswap 441/);
    while (await page.getByRole("alert").count()) await press(page, "Try again");
    await shows(page.locator(".facts"), /441: 3 balls/);
  },
);

flow("a limit of the library's own is told without a command line", { view: "board" }, async (page) => {
  await type(page, "Board", "9x9");
  await shows(page.getByRole("alert"), /^A board may have at most 64 cells.*$/);
});

flow("the keyboard alone reaches the tabs and plays a game", { view: "heaps" }, async (page) => {
  const tabTo = async (name: RegExp) => {
    const focused = () =>
      page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
    for (let presses = 0; !name.test((await focused()) ?? ""); presses++) {
      assert.ok(presses < 40, `Tab never reaches ${name.source}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(/^Row 1, bottle 1/);
  for (const key of ["ArrowRight", "ArrowRight", "Space", "Tab", "Enter"]) await page.keyboard.press(key);
  await settled(page);
  await shows(page.locator(".review"), /3rd bottle/);
  await tabTo(/^Moves/);
  await page.keyboard.press("ArrowRight");
  await settled(page);
  await shows(page.getByRole("tabpanel"), /player wins/);
});
