/** A statement, with the phrases that were understood in colour, and those that were not marked. */
import type { Field } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, Examples, Row, suggest } from "../ui/controls";
import { Notice } from "../ui/layout";
import { cut } from "../ui/spans";
import { TextField, type Mark } from "../ui/text-field";
import { phraseClass } from "./answers";
import type { Phrase } from "./data";
import { statementExamples } from "./examples";

/** A text this long that is pasted into an untouched example is meant to replace it. */
const SHORTEST_STATEMENT = 200;

/** On a phone, to select a long text and paste over it is a chore. */
function PasteButton({ text }: { text: Field<string> }) {
  const say = useSay();
  const paste = async () => {
    try {
      text.set(await navigator.clipboard.readText());
    } catch {
      // The browser keeps the clipboard to itself, so make ready for its own way of pasting.
      document.querySelector<HTMLTextAreaElement>(".problem textarea")?.select();
    }
  };
  return <Button look="primary" icon="paste" label={say("Paste", "Вставить")} onClick={() => void paste()} />;
}

interface StatementProps {
  text: Field<string>;
  phrases: Phrase[];
  faults: Mark[];
  active: Phrase | undefined;
  onPoint: (phrase: Phrase | undefined) => void;
}

export function Statement({ text, phrases, faults, active, onPoint }: StatementProps) {
  const say = useSay();
  const examples = suggest(text, statementExamples(say));
  const replaceExample = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.length < SHORTEST_STATEMENT || !examples.some(({ current }) => current)) return;
    event.preventDefault();
    text.set(pasted);
  };
  // Where phrases nest, the shorter must come first to be seen.
  const marks = [...phrases]
    .sort((a, b) => a.end - a.begin - (b.end - b.begin))
    .map((phrase) => ({ ...phrase, kind: phraseClass(phrase, phrase === active) }));
  return (
    <>
      <TextField
        look="prose"
        label={say("The statement, in Russian", "Условие задачи")}
        hideLabel
        placeholder={say(
          "Paste a statement in Russian, with its questions",
          "Вставьте условие вместе с вопросами",
        )}
        field={text}
        marks={[...faults, ...marks]}
        onPaste={replaceExample}
        onCaret={(at) => onPoint(phrases.find(({ begin, end }) => begin <= at && at <= end))}
      />
      <div class="row spread">
        <Row>
          <PasteButton text={text} />
          <Button look="bare" icon="cross" label={say("Clear", "Очистить")} onClick={() => text.set("")} />
        </Row>
        <Examples items={examples} />
      </div>
    </>
  );
}

/** The sentences that hold a phrase which was not understood. */
export function unreadIn(text: string, phrases: Phrase[]): string {
  const unknown = phrases.filter(({ kind }) => kind === "unknown");
  const marked = cut(text, unknown).map((piece) =>
    piece.mark ? `«${piece.text}»` : piece.text.replace(/[«»]/g, '"'),
  );
  return marked
    .join("")
    .split(/(?<=[.?!])\s+/)
    .filter((sentence) => sentence.includes("«"))
    .join("\n");
}

/** Rules taken from a half-understood statement have answers too, but not to that problem. */
export function Unread({ phrases }: { phrases: Field<string> }) {
  const say = useSay();
  return (
    <Notice kind="warning">
      {say(
        "The rules do not yet include this, so the answers may be for a different game:",
        "Этого в правилах пока нет, поэтому ответы могут относиться к другой игре:",
      )}
      <i lang="ru">{phrases.value}</i>
      <Button
        label={say("I have dealt with it", "Уже учтено")}
        icon="check"
        onClick={() => phrases.set("")}
      />
    </Notice>
  );
}
