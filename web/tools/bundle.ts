/**
 * Joins the scripts, the styles and the WebAssembly library into build/web/index.html.
 * Run from web/, after the library is built.
 */
import { build, type BuildOptions } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const OUT = "../build/web";
const MOST_BYTES = 2_500_000;

/** The page is passed round by itself, so it carries the notices of all that it contains. */
const LICENCES = {
  Jocus: "../LICENSE",
  jansson: `${OUT}/libraries/jansson/LICENSE`,
  utf8proc: `${OUT}/libraries/utf8proc/LICENSE.md`,
  LibTomMath: `${OUT}/libraries/libtommath/LICENSE`,
  libcsv: `${OUT}/libraries/libcsv/COPYING.LESSER`,
  Preact: "node_modules/preact/LICENSE",
  fflate: "node_modules/fflate/LICENSE",
  "write-excel-file": "node_modules/write-excel-file/LICENSE",
  "Golos Text": "node_modules/@fontsource-variable/golos-text/LICENSE",
  "@hpcc-js/wasm-graphviz (with Graphviz, under the Eclipse Public License; source at graphviz.org)":
    "node_modules/@hpcc-js/wasm-graphviz/LICENSE",
};

async function bundle(entry: string, constants: Record<string, string> = {}): Promise<string> {
  const define = Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)]);
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    charset: "utf8",
    legalComments: "none",
    // The first browsers with WebAssembly SIMD and `inert`.
    target: ["chrome105", "firefox121", "safari16.4"],
    loader: { ".svg": "dataurl", ".woff2": "dataurl" },
    define: Object.fromEntries(define) as BuildOptions["define"],
    logOverride: { "empty-import-meta": "silent" },
  });
  return outputFiles.map((file) => file.text).join("");
}

/** No request can leave the page, and no script runs but its own. */
function policy(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** src/engine/packed.ts undoes this. */
function pack(contents: string | Buffer): string {
  return gzipSync(contents, { level: 9 }).toString("base64");
}

const notices = Object.entries(LICENCES).map(([name, path]) => `${name}\n\n${readFileSync(path, "utf8")}`);
const script = await bundle("src/main.tsx", {
  PACKED_WORKER: pack(await bundle("src/engine/worker.ts")),
  PACKED_LIBRARY: pack(readFileSync(`${OUT}/jocus.wasm`)),
  PACKED_NOTICES: pack(notices.join(`\n${"─".repeat(40)}\n`)),
});
const parts: Record<string, string> = {
  policy: policy(script),
  logo: `data:image/svg+xml;base64,${readFileSync("src/logo.svg", "base64")}`,
  style: `<style>${await bundle("src/styles/index.css")}</style>`,
  script: `<script>${script}</script>`,
};
const template = readFileSync("src/index.html", "utf8");
const page = template.replace(/{{(\w+)}}/g, (whole, name: string) => parts[name] ?? whole);

const size = Buffer.byteLength(page);
if (size > MOST_BYTES) throw new Error(`The page has ${size} bytes; the most allowed is ${MOST_BYTES}.`);
writeFileSync(`${OUT}/index.html`, page);
console.log(`build/web/index.html: ${size} bytes`);
