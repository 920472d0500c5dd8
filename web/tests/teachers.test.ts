import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { BANK } from "../src/exam/examples";
import { open, settled } from "./support/browser";
import { download, flow, press, shows, texts, type } from "./support/flow";

async function answer(page: Page, task: string, text: string): Promise<void> {
  await type(page, `Task ${task}`, text);
  await page.keyboard.press("Enter");
  await settled(page);
}

flow("practice checks answers against the keys, and traces a mistake", {}, async (page) => {
  await open(page, { view: "worksheet", "worksheet.tab": "keys", "worksheet.variants": "1" });
  const [key19 = "", key20 = ""] = await texts(page, "tbody td");
  await open(page, { view: "practice", "practice.seed": "1" });
  await answer(page, "19", key19);
  await answer(page, "20", key20);
  assert.deepEqual(await texts(page, ".notice"), ["Right!", "Right!"]);

  await answer(page, "21", "3");
  await page.getByText("Where is the mistake?").click();
  await shows(page.locator(".attempt").last(), /Not quite[^]*S = 3 /);
  await answer(page, "21", "3 x");
  assert.deepEqual(await texts(page, "mark.fault"), ["x"]);

  await press(page, "See the full solution");
  assert.equal((await texts(page, ".answer-value"))[0], key19);
});

flow("practice sets a fresh problem, and a reload keeps it", { view: "practice" }, async (page) => {
  const problem = () => page.locator(".document[lang=ru]").innerText();
  await type(page, "Task 19", "5");
  const first = await problem();
  await page.reload();
  await settled(page);
  assert.equal(await problem(), first);
  await page.getByLabel("Kind of game").selectOption("three-heaps");
  await press(page, "Another problem");
  assert.match(await problem(), /три кучи/);
  assert.equal(await page.getByLabel("Task 19").inputValue(), "");
});

flow("worksheets print a page for each pupil, with the keys apart", { view: "worksheet" }, async (page) => {
  await type(page, /^Pupils/, "Аня\nБоря\nВера");
  await shows(page.locator(".sheets"), /Аня[^]*Боря[^]*Вера/);
  const pdf = (await page.pdf({ format: "A4" })).toString("latin1");
  assert.equal(pdf.match(/\/Type \/Page\b/g)?.length, 3);

  await press(page, "Keys", "tab");
  assert.equal(await page.locator("tbody tr").count(), 3);
  assert.match((await download(page, "CSV")).toString(), /Боря/);
  await press(page, "Solutions", "tab");
  await shows(page.locator(".sheets"), /W1/);
});

/** Russian letters as Russian Excel saves them; any other sign above ASCII is spelled out first. */
function toWindows1251(text: string): Buffer {
  const letters = new TextDecoder("windows-1251").decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  const plain = text.replaceAll("≤", "<=").replaceAll("≥", ">=");
  return Buffer.from([...plain].map((letter) => letters.indexOf(letter)));
}

flow("a bank is audited, pasted or dropped, in either encoding", { view: "audit" }, async (page) => {
  const findings = page.locator(".card").last();
  await shows(findings, /wrong key/i);
  const expected = await findings.innerText();

  await type(page, "Or paste the table", "a,b\n1,2");
  await shows(page.getByRole("alert"), /column/);
  const dataTransfer = await page.evaluateHandle((bank) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([bank], "dropped.csv"));
    return transfer;
  }, BANK);
  await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
  await page.getByRole("button", { name: "Close dropped.csv" }).waitFor();
  await settled(page);
  assert.equal(await findings.innerText(), expected);

  const workbook = { name: "bank.xlsx", mimeType: "application/zip", buffer: Buffer.from("PK\x03\x04\0") };
  await page.locator("[type=file]").setInputFiles(workbook);
  await shows(page.getByRole("alert"), /Save a workbook as “CSV UTF-8” first\.$/);
  assert.doesNotMatch(await findings.innerText(), /wrong key/i);

  const buffer = toWindows1251(BANK);
  await page.locator("[type=file]").setInputFiles({ name: "excel.csv", mimeType: "text/csv", buffer });
  await press(page, "Read as Windows-1251");
  await page.getByRole("button", { name: "Close excel.csv" }).waitFor();
  await settled(page);
  assert.equal(await findings.innerText(), expected);
});
