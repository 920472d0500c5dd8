/** The page's stand-in for the program's store. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runCommand } from "../src/engine/library";
import type { News, Saved } from "../src/engine/protocol";
import { command } from "../src/engine/request";
import { shelfOf } from "../src/engine/saved";

const module = await WebAssembly.compile(readFileSync("../build/web/jocus.wasm"));

async function officers(to: string, saved: Saved, tell: (news: News) => void = () => undefined) {
  const request = command("grundy", ["officers"], { to, "save-every": "1e-6" });
  const job = { ...request, want: "bytes" as const, mostBytes: 1 << 20 };
  return (await runCommand({ module, job, saved }, { tell, layout: () => "" })).output;
}

test("a run goes on from what an earlier one saved", async (context) => {
  const shelf = shelfOf("grundy");
  await officers("20000", new Map(), (news) => "key" in news && shelf.add(news.key, news.value));
  const loads = context.mock.method(shelf.saved, "get");
  assert.deepEqual(await officers("30000", shelf.saved), await officers("30000", new Map()));
  assert.ok(loads.mock.calls.some(({ result }) => result));
});

test("a full shelf takes nothing more, and the next job gets an empty one", () => {
  const shelf = shelfOf("quotient");
  shelf.add("part", new Uint8Array(33 << 20));
  shelf.add("head", new Uint8Array(1));
  assert.deepEqual([...shelf.saved.keys()], ["part"]);
  assert.equal(shelfOf("quotient").saved.size, 0);
});
