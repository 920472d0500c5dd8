/** The CSV of `patterns`, kept as bytes: a line becomes strings only when it is looked at. */

export interface Found {
  wayIn: string;
  pattern: string;
  wayOut: string;
}

const NEWLINE = 10;
const decoder = new TextDecoder();

export class Listing {
  /** Where each line ends. The first line is the header. */
  private readonly ends: number[] = [];

  constructor(private readonly bytes: Uint8Array) {
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) this.ends.push(at);
  }

  get count(): number {
    return Math.max(this.ends.length - 1, 0);
  }

  at(index: number): Found {
    const line = decoder.decode(this.bytes.subarray((this.ends[index] ?? 0) + 1, this.ends[index + 1]));
    // A pattern may hold commas, and is then quoted, but it never holds a quote.
    const fields = [...`${line},`.matchAll(/"([^"]*)",|([^,]*),/g)];
    const [wayIn = "", pattern = "", wayOut = ""] = fields.map(([, quoted, bare]) => quoted ?? bare);
    return { wayIn, pattern, wayOut };
  }
}
