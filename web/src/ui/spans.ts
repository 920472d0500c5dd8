/** Cuts a text at the places that the library names, which are offsets in its UTF-8 bytes. */
import type { Span } from "../engine/protocol";

export interface Piece<Mark> {
  text: string;
  mark?: Mark;
}

/**
 * The pieces join up to the whole text. Where marks overlap, the one listed first wins; an empty
 * mark gets an empty piece.
 */
export function cut<Mark extends Span>(text: string, marks: readonly Mark[]): Piece<Mark>[] {
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const edges = [0, bytes.length, ...marks.flatMap((mark) => [mark.begin, mark.end])];
  const places = [...new Set(edges)].filter((edge) => edge <= bytes.length).sort((a, b) => a - b);

  return places.flatMap((begin, at) => {
    const point = marks.find((mark) => mark.begin === begin && mark.end === begin);
    const pieces: Piece<Mark>[] = point ? [{ text: "", mark: point }] : [];
    const end = places[at + 1];
    if (end !== undefined) {
      const mark = marks.find((mark) => mark.begin <= begin && end <= mark.end);
      pieces.push({ text: decoder.decode(bytes.subarray(begin, end)), mark });
    }
    return pieces;
  });
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Moves marks from a longer text into the part of it, `text`, that begins at `offset`. */
export function within<Mark extends Span>(text: string, offset: number, marks: readonly Mark[]): Mark[] {
  const size = byteLength(text);
  const local = (place: number) => Math.min(Math.max(place - offset, 0), size);
  return marks.map((mark) => ({ ...mark, begin: local(mark.begin), end: local(mark.end) }));
}
