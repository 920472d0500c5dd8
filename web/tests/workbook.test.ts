import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { Workbook } from "../src/engine/workbook";

function parts(fill: (workbook: Workbook) => void): Record<string, string> {
  const pieces: Uint8Array[] = [];
  const workbook = new Workbook((piece) => pieces.push(piece));
  fill(workbook);
  workbook.finish();
  const files = Object.entries(unzipSync(Buffer.concat(pieces)));
  return Object.fromEntries(files.map(([path, bytes]) => [path, strFromU8(bytes)]));
}

test("a workbook keeps users' text as text, on sheets that Excel can name", () => {
  const book = parts((workbook) => {
    workbook.addSheet('a/b <"c">');
    workbook.addCell(0, 0, " =1<2 & \u0001 _x0041_ 😀", false, 0xffffff);
    assert.equal(workbook.addCell(0, 1, "x".repeat(32768), false, 0xffffff), false);
    workbook.addCell(0, 702, "7", true, 0xffffff);
    workbook.addSheet("");
    for (let row = 0; row < 9000; row++) workbook.addCell(row, 0, String(row), true, 0xbfe6d8);
  });
  assert.match(book["xl/workbook.xml"] ?? "", /name="1 a b &#60;&#34;c&#34;&#62;".*name="2"/);
  assert.match(
    book["xl/worksheets/sheet1.xml"] ?? "",
    /<t xml:space="preserve"> =1&#60;2 &#38; _x0001_ _x005f_x0041_ 😀<\/t><\/is><\/c><c r="AAA1"/,
  );
  const numbers = book["xl/worksheets/sheet2.xml"]?.match(/(?<=<v>)\d+/g)?.map(Number);
  assert.deepEqual(numbers, [...Array(9000).keys()]);
  assert.match(book["xl/styles.xml"] ?? "", /rgb="ffbfe6d8"/);
});
