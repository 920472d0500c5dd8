/** Quotes the place of an error, since the text itself may be out of sight. */
import type { Place, Request } from "../engine/protocol";
import { cut } from "./spans";

const LETTERS_AROUND = 40;
const MOST_MARKED = 120;

export function Excerpt({ request, place }: { request: Request; place: Place | undefined }) {
  const text = place && request.files?.[place.source];
  if (!place || !text || place.begin === place.end) return null;
  const pieces = cut(text, [place]);
  const at = pieces.findIndex(({ mark }) => mark);
  const [before = "", marked = "", after = ""] = [-1, 0, 1].map((step) => pieces[at + step]?.text);
  const lead = before.slice(before.lastIndexOf("\n") + 1);
  const tail = marked.length > MOST_MARKED ? "" : (after.split("\n", 1)[0] ?? "");
  return (
    <p class="excerpt">
      {lead.length > LETTERS_AROUND ? lead.slice(-LETTERS_AROUND).replace(/^\S*\s/, "…") : lead}
      <u>{marked.length > MOST_MARKED ? `${marked.slice(0, MOST_MARKED)}…` : marked}</u>
      {tail.length > LETTERS_AROUND ? tail.slice(0, LETTERS_AROUND).replace(/\s\S*$/, "…") : tail}
    </p>
  );
}
