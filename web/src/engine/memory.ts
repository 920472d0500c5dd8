/** Moves strings and bytes in and out of a WebAssembly instance. Addresses have 32 bits. */

const WORD = 4;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Memory {
  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly allocate: (size: number) => number,
  ) {}

  /** A view that lasts only until the memory next grows. */
  private bytes(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.memory.buffer);
  }

  private words(address: number, count: number): Uint32Array {
    return new Uint32Array(this.memory.buffer, address, count);
  }

  private reserve(size: number): number {
    const address = this.allocate(size);
    if (address === 0) throw new RangeError("out of memory");
    return address;
  }

  /** A `jocus_bytes`, valid until the library goes on. */
  viewBytes(address: number): Uint8Array<ArrayBuffer> {
    const [data = 0, size = 0] = this.words(address, 2);
    return this.bytes().subarray(data, data + size);
  }

  readString(address: number): string {
    const bytes = this.bytes();
    return decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));
  }

  /** A `jocus_key`, as one string. */
  readKey(address: number): string {
    const [kind = 0, subject = 0, part] = this.words(address, 3);
    return JSON.stringify([this.readString(kind), this.readString(subject), part]);
  }

  /** Fills the `jocus_bytes` at `address`. */
  fillBytes(address: number, contents: string | Uint8Array): void {
    const bytes = typeof contents === "string" ? encoder.encode(contents) : contents;
    const data = this.addBytes(bytes);
    this.words(address, 2).set([data, bytes.length]);
  }

  /** A copy with a NUL after it. */
  private addBytes(bytes: Uint8Array): number {
    const address = this.reserve(bytes.length + 1);
    this.bytes().set(bytes, address);
    return address;
  }

  /** A NUL inside would silently cut a C string short, so it becomes a letter that nothing accepts. */
  addString(text: string | null): number {
    return text === null ? 0 : this.addBytes(encoder.encode(text.replaceAll("\0", "\uFFFD")));
  }

  addWords(words: number[]): number {
    const address = this.reserve((words.length + 1) * WORD);
    this.words(address, words.length).set(words);
    return address;
  }
}
