import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { Workbook } from "../src/engine/workbook";

const WHITE = 0xffffff;

test("a workbook keeps users' text as text, on sheets that Excel can name", async () => {
  const workbook = new Workbook(Infinity);
  workbook.addSheet("a/b");
  ["=1<2 & 😀", "_x0041_", "constructor", "__proto__"].forEach((text, column) =>
    workbook.addCell(0, column, text, false, WHITE),
  );
  workbook.addSheet("");
  workbook.addCell(0, 0, "7", true, 0xbfe6d8);
  const files = unzipSync(await workbook.toBytes());
  const part = (name: string) => strFromU8(files[`xl/${name}.xml`] ?? new Uint8Array());
  const values = (sheet: number) => part(`worksheets/sheet${sheet}`).match(/(?<=<v>).*?(?=<\/v>)/g);

  assert.match(part("workbook"), /name="1 a b".*name="2"/);
  assert.deepEqual(part("sharedStrings").match(/(?<=<t>).*?(?=<\/t>)/g), [
    "=1&lt;2 &amp; 😀",
    "_x005F_x0041_",
    "constructor",
    "__proto__",
  ]);
  assert.deepEqual([values(1), values(2)], [["0", "1", "2", "3"], ["7"]]);
  assert.match(part("styles"), /rgb="ffbfe6d8"/i);
});

// Limit: A workbook | 2^20 cells, of 32,767 letters each
test("a workbook takes cells up to its limits", () => {
  const fits = (cells: number, letters: number) => {
    const workbook = new Workbook(256 * 2 ** 20);
    const text = "x".repeat(letters);
    workbook.addSheet("");
    for (let cell = 0; cell < cells; cell++) workbook.addCell(0, 0, text, false, WHITE);
    return !workbook.overflowed;
  };
  assert.deepEqual([fits(2 ** 20, 1), fits(2 ** 20 + 1, 1)], [true, false]);
  assert.deepEqual([fits(1, 32767), fits(1, 32768)], [true, false]);
});
