/**
 * Spells the page's state as the fragment of an address, and reads it back.
 *
 * A short state stays legible: `#view=pattern&pattern.text=441`. A long one is deflated into
 * `#z=…`, because an address spends six characters on each Russian letter.
 */
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

export type Fields = ReadonlyMap<string, string>;

const PACKED = "z";
const LONGEST_LEGIBLE = 400;
/** Bounds what a crafted link can make the page unpack. */
const MOST_UNPACKED_BYTES = 1 << 23;

export function encode(fields: Fields): string {
  const legible = new URLSearchParams([...fields]).toString();
  if (legible.length <= LONGEST_LEGIBLE) return legible;
  const packed = btoa(strFromU8(deflateSync(strToU8(JSON.stringify([...fields]))), true));
  return `${PACKED}=${packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Gives null for a damaged fragment, such as one that a messenger cut short. */
export function decode(fragment: string): Fields | null {
  const legible = new URLSearchParams(fragment);
  const packed = legible.get(PACKED);
  if (packed === null) return new Map(legible);
  try {
    const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
    const json = strFromU8(inflateSync(bytes, { out: new Uint8Array(MOST_UNPACKED_BYTES) }));
    return new Map(new URLSearchParams(JSON.parse(json) as string[][]));
  } catch {
    return null;
  }
}
