/**
 * The library's store, which lasts while the page is open. With it a zoom of a plot computes nothing
 * twice, and cancelled work goes on from its last checkpoint.
 *
 * A Worker cannot wait for an entry, so each job takes along a copy of all that its command has saved.
 */
import type { Saved } from "./protocol";

/** For one command. */
const MOST_BYTES = 32 << 20;

class Shelf {
  readonly saved: Saved = new Map();
  private bytes = 0;

  get isFull(): boolean {
    return this.bytes > MOST_BYTES;
  }

  /** Once full it takes nothing more, which to the library is as if the run had died between two saves. */
  add(key: string, value: Uint8Array): void {
    if (this.isFull) return;
    this.bytes += value.length - (this.saved.get(key)?.length ?? 0);
    this.saved.set(key, value);
  }
}

const shelves = new Map<string, Shelf>();

/** The shelf for a new job. A full one is replaced by an empty one. */
export function shelfOf(command: string): Shelf {
  const present = shelves.get(command);
  const shelf = present && !present.isFull ? present : new Shelf();
  shelves.set(command, shelf);
  return shelf;
}
