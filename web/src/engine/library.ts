/**
 * Runs one command in a fresh instance of the library: the other half of wasm/bridge.c.
 *
 * An instance costs about a millisecond, and dropping it is the only way to give its memory back.
 */
import { Memory } from "./memory";
import { mishapReply } from "./protocol";
import type { Common, News, Reply, ToWorker } from "./protocol";
import { Stream } from "./stream";
import { Workbook } from "./workbook";

export interface Services {
  tell: (news: News) => void;
  /** From DOT to SVG. What it throws ends the run and reaches the caller. */
  layout: (dot: string) => string;
}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  allocate: (size: number) => number;
  run: (command: number, list: number, count: number, jsonBeside: boolean) => number;
}

const decoder = new TextDecoder();

/** Of the system interface the library needs only a clock; the rest is what libc links in unused. */
function system(module: WebAssembly.Module, memory: () => WebAssembly.Memory) {
  const NOT_SUPPORTED = 58;
  const unused = WebAssembly.Module.imports(module).map(({ name }) => [name, () => NOT_SUPPORTED]);
  return {
    ...(Object.fromEntries(unused) as WebAssembly.ModuleImports),
    clock_time_get(_clock: number, _precision: bigint, address: number) {
      const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
      new DataView(memory().buffer).setBigUint64(address, nanoseconds, true);
      return 0;
    },
  };
}

/** The callbacks of `jocus_host`, in its order. The first parameter of each is the unused context. */
function host({ job, saved }: ToWorker, services: Services, memory: () => Memory) {
  const output = new Stream(job.mostBytes);
  const json = new Stream(job.mostBytes);
  const messages: string[] = [];
  const workbook = new Workbook(job.mostBytes);
  const files = new Map(Object.entries(job.files ?? {}));
  const string = (address: number) => memory().readString(address);

  const callbacks = {
    write: (_: number, piece: number) => job.discard || output.add(memory().viewBytes(piece)),
    writeJson: (_: number, piece: number) => json.add(memory().viewBytes(piece)),
    message: (_: number, words: number) => messages.push(string(words)),
    read(_: number, name: number, contents: number) {
      const text = files.get(string(name));
      if (text !== undefined) memory().fillBytes(contents, text);
      return text !== undefined;
    },
    progress(_: number, stage: number, share: number) {
      services.tell({ progress: { stage: string(stage), share } });
      return true;
    },
    layout(_: number, dot: number, svg: number) {
      memory().fillBytes(svg, services.layout(decoder.decode(memory().viewBytes(dot))));
      return true;
    },
    cell(
      _: number,
      sheet: number,
      row: number,
      column: number,
      value: number,
      isNumber: number,
      rgb: number,
    ) {
      if (row === 0 && column === 0) workbook.addSheet(string(sheet));
      return workbook.addCell(row, column, string(value), isNumber !== 0, rgb);
    },
    load(_: number, key: number, value: number) {
      const bytes = saved.get(memory().readKey(key));
      if (bytes) memory().fillBytes(value, bytes);
      return bytes !== undefined;
    },
    save(_: number, key: number, value: number) {
      services.tell({ key: memory().readKey(key), value: memory().viewBytes(value).slice() });
    },
  };

  const reply = async (status: number): Promise<Reply> => {
    if (output.overflowed || json.overflowed || workbook.overflowed) return mishapReply("too large");
    const bytes = workbook.isEmpty ? output.whole : await workbook.toBytes();
    const source = { document: json.whole, data: bytes, fragment: null, bytes: null }[job.want];
    const data = source ? (JSON.parse(decoder.decode(source)) as Common) : {};
    return { status, output: bytes, data, messages };
  };
  return { callbacks, reply };
}

export function runCommand(order: ToWorker, services: Services): Promise<Reply> {
  const { module, job } = order;
  const { callbacks, reply } = host(order, services, () => memory);
  const imports = { page: callbacks, wasi_snapshot_preview1: system(module, () => library.memory) };
  const library = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
  const memory: Memory = new Memory(library.memory, library.allocate);
  library._initialize();

  const list = memory.addWords(job.arguments.flat().map((text) => memory.addString(text)));
  return reply(
    library.run(memory.addString(job.command), list, job.arguments.length, job.want === "document"),
  );
}
