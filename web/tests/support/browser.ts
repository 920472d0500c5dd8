/** Opens the built page as a user does: from a file, in Chromium, with no network. */
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";
import type { FromWorker, ToWorker } from "../../src/engine/protocol";

/** Every script runs from web/. */
export const PAGE_FILE = resolve("../build/web/index.html");

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const STILL = { reducedMotion: "reduce" } as const;
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

export function launch(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export function address(fields: Record<string, string>): string {
  return `${pathToFileURL(PAGE_FILE).href}#${new URLSearchParams(fields).toString()}`;
}

declare global {
  /** The Workers that owe a reply, and the last that was sent anything. */
  var watched: { busy: Set<Worker>; worker: Worker; module: WebAssembly.Module };
}

/** Runs in the page before its own script. */
function watchWorkers(): void {
  const busy = new Set<Worker>();
  globalThis.Worker = class extends Worker {
    constructor(script: string | URL) {
      super(script);
      this.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
        if ("reply" in data) busy.delete(this);
      });
    }

    override postMessage(order: ToWorker) {
      globalThis.watched = { busy: busy.add(this), worker: this, module: order.module };
      super.postMessage(order);
    }

    override terminate() {
      busy.delete(this);
      super.terminate();
    }
  };
}

export async function newPage(browser: Browser, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({ offline: true, locale: "en", ...DESKTOP, ...options });
  context.setDefaultTimeout(60_000);
  await context.addInitScript(watchWorkers);
  return context.newPage();
}

/** Waits until every run has ended, and so have those that the results started. */
export async function settled(page: Page): Promise<void> {
  await page.evaluate(async () => {
    for (let calmFrames = 0; calmFrames < 3;) {
      // Preact runs effects in a task after the next frame, so wait for both.
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const busy = !document.querySelector("main") || document.querySelector("[aria-busy=true]");
      calmFrames = busy || globalThis.watched?.busy.size ? 0 : calmFrames + 1;
    }
  });
}

/** Puts the page into the state that a link describes. */
export async function open(page: Page, fields: Record<string, string>): Promise<void> {
  await page.goto(address(fields));
  await settled(page);
}
