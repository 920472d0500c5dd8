/** What the flow tests share: one browser for a file, and a fresh, watched page for each test. */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { launch, newPage, open, settled } from "./browser";

const browser = await launch();
after(() => browser.close());

/** A test that starts from a link. Any request or any error in the console fails it. */
export function flow(
  name: string,
  fields: Record<string, string>,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  void test(name, async () => {
    const page = await newPage(browser, options);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    try {
      await open(page, fields);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.context().close();
    }
  });
}

type Role = Parameters<Page["getByRole"]>[0];

export async function press(page: Page, name: string | RegExp, role: Role = "button"): Promise<void> {
  await page.getByRole(role, { name, exact: true }).first().click();
  await settled(page);
}

export async function type(page: Page, label: string | RegExp, text: string): Promise<void> {
  await page.getByRole("textbox", { name: label, exact: true }).fill(text);
  await settled(page);
}

export function texts(page: Page, selector: string): Promise<string[]> {
  return page.locator(selector).allTextContents();
}

export async function shows(where: Locator, words: RegExp): Promise<void> {
  assert.match(await where.innerText(), words);
}

export async function download(page: Page, button: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await file.path());
}
