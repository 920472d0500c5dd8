/** Gathers the pieces of an output, up to a limit. */

/** Most results fit in this. */
const FIRST_BYTES = 1 << 18;
/** Pages cost nothing until written to, so a few long steps are cheaper than many copies. */
const GROWTH = 16;

export class Stream {
  private bytes = new Uint8Array(FIRST_BYTES);
  private size = 0;
  overflowed = false;

  constructor(private readonly mostBytes: number) {}

  add(piece: Uint8Array): boolean {
    const end = this.size + piece.length;
    this.overflowed ||= end > this.mostBytes;
    if (this.overflowed) return false;
    if (end > this.bytes.length) {
      const written = this.whole;
      this.bytes = new Uint8Array(Math.min(end * GROWTH, this.mostBytes));
      this.bytes.set(written);
    }
    this.bytes.set(piece, this.size);
    this.size = end;
    return true;
  }

  get whole(): Uint8Array<ArrayBuffer> {
    return this.bytes.subarray(0, this.size);
  }
}
