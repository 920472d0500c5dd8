/** The page's own limits, on each side. tests/limits checks that docs/limits.md has no others. */
import assert from "node:assert/strict";
import { deflateRawSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import { open, settled } from "./support/browser";
import { download, flow, press, shows, type } from "./support/flow";

const MEGABYTE = 2 ** 20;

// Limit: Memory | 1 GB
flow("work that needs too much memory gives the command line", { view: "search" }, async (page) => {
  assert.equal(await page.getByRole("alert").count(), 0);
  // Its states alone take 1.3 GB.
  await open(page, {
    view: "search",
    "search.height": "150",
    "search.period": "150",
    "search.jugglers": "2",
  });
  await shows(page.getByRole("alert"), /1024 MB of memory[^]*jocus patterns 3 150 150/);
});

// Limit: A result on the screen | 3 MB as a document
flow(
  "a result too big for a browser gives the command line",
  { view: "heaps", "heaps.tab": "losing" },
  async (page) => {
    await type(page, "Bottles, at most", "30");
    assert.equal(await page.getByRole("alert").count(), 0);
    await type(page, "Bottles, at most", "60");
    await shows(page.getByRole("alert"), /too large for a browser[^]*jocus heaps kayles 60 --table/);
  },
);

// Limit: A result on the screen | 16 MB as data
flow("answers too long for a browser give the command line", {}, async (page) => {
  // Each answer is 10,000 values, and 230,000 bytes of JSON.
  const rules = (questions: number) =>
    ["position a", "move a += 1", "end a >= 2000000000000000000"]
      .concat("start S for S in 1000000000000000001..1000000000000010000")
      .concat(Array.from({ length: questions }, (_, index) => `ask q${index}: all S where not W1`))
      .join("\n");
  const alert = page.locator(".problem").getByRole("alert");
  await open(page, { view: "solve", "solve.as": "rules", "solve.rules": rules(72) });
  assert.equal(await alert.count(), 0);
  await page.getByText("q71").first().waitFor();
  await open(page, { view: "solve", "solve.as": "rules", "solve.rules": rules(73) });
  await shows(alert, /too large for a browser[^]*jocus solve/);
});

// Limit: A download | 256 MB
flow(
  "a download stops at its limit",
  { view: "grundy", "grundy.rules": "kayles", "grundy.to": "30000000" },
  async (page) => {
    await press(page, "CSV");
    await shows(page.getByRole("alert"), /too large for a browser[^]*jocus grundy kayles/);
  },
  { acceptDownloads: false },
);

flow(
  "a long workbook is written, and one of too many cells gives the command line",
  { view: "grundy", "grundy.rules": "kayles", "grundy.to": "9000" },
  async (page) => {
    // A sheet this long is zipped by a Worker that the Worker starts.
    const sheets = Object.values(unzipSync(await download(page, "XLSX"))).map((part) => strFromU8(part));
    assert.match(sheets.join(), /<v>9000<\/v>/);
    await open(page, { view: "grundy", "grundy.rules": "kayles", "grundy.to": "600000" });
    await press(page, "XLSX");
    await shows(page.getByRole("alert"), /too large for a browser[^]*jocus grundy kayles/);
  },
);

// Limit: A dropped file | 32 MB
flow("a file one byte too long is not read", { view: "audit" }, async (page) => {
  const drop = async (size: number) => {
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([" ".repeat(bytes)], `${bytes}.csv`));
      return transfer;
    }, size);
    await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
  };
  await drop(32 * MEGABYTE + 1);
  await page.getByText(/is over 32 MB[^]*jocus audit FILE/).waitFor();
  await drop(32 * MEGABYTE);
  await page.getByRole("button", { name: `Close ${32 * MEGABYTE}.csv` }).waitFor();
  await settled(page);
  assert.equal(await page.getByText(/is over 32 MB/).count(), 0);
});

// Limit: The text in an address | 8 MB
flow("a link one byte too long is taken as damaged", {}, async (page) => {
  const link = (size: number) => ({ z: deflateRawSync("[".padEnd(size - 1) + "]").toString("base64url") });
  await open(page, link(8 * MEGABYTE));
  assert.equal(await page.getByText(/link is damaged/).count(), 0);
  await open(page, link(8 * MEGABYTE + 1));
  await shows(page.locator(".notice"), /link is damaged/);
});
