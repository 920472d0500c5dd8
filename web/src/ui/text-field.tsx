/**
 * A text field that can highlight parts of its text.
 *
 * A native textarea cannot style a part of itself, so a transparent one lies over a mirror with the
 * same metrics. The mirror draws the marks and sets the height, so the two never scroll apart.
 */
import { useEffect, useId, useRef } from "preact/hooks";
import type { Span } from "../engine/protocol";
import { freshData, type Run } from "../engine/use-run";
import type { Field, NamedField } from "../state/address";
import { byteLength, cut } from "./spans";

export interface Mark extends Span {
  /** The CSS classes; the first mark that is "fault" or "active" is scrolled into view. */
  kind: string;
}

interface TextFieldProps {
  label: string;
  field: Field<string>;
  marks?: readonly Mark[];
  /** "prose" and "code" take many lines; the others take one. */
  look?: "line" | "short" | "large" | "prose" | "code";
  hideLabel?: boolean;
  placeholder?: string;
  /** Told the byte offset of the caret whenever the user moves it. */
  onCaret?: (offset: number) => void;
  onEnter?: () => void;
  onPaste?: (event: ClipboardEvent) => void;
}

function reveal(box: HTMLElement | null): void {
  const mark = box?.querySelector<HTMLElement>("mark.active") ?? box?.querySelector("mark.fault");
  if (!box || !mark || box.contains(document.activeElement)) return;
  const top = mark.offsetTop - box.scrollTop;
  if (top < 0 || top + mark.offsetHeight > box.clientHeight) {
    box.scrollTop = mark.offsetTop - box.clientHeight / 3;
  }
}

export function TextField(props: TextFieldProps) {
  const { label, field, marks = [], look = "line", onCaret, onEnter } = props;
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const oneLine = look !== "prose" && look !== "code";
  const markList = JSON.stringify(marks);
  useEffect(() => reveal(box.current), [markList]);

  const tellCaret = ({ currentTarget: area }: { currentTarget: HTMLTextAreaElement }) =>
    onCaret?.(byteLength(area.value.slice(0, area.selectionStart)));

  const onKeyDown = (event: KeyboardEvent) => {
    if (!oneLine || event.key !== "Enter") return;
    event.preventDefault();
    onEnter?.();
  };

  return (
    <div class={`field ${look}`}>
      <label for={id} class={props.hideLabel ? "unseen" : undefined}>
        {label}
      </label>
      <div class="editor" ref={box}>
        <div class="mirror" aria-hidden="true">
          {cut(field.value, marks).map(({ text, mark }) =>
            mark ? <mark class={mark.kind}>{text}</mark> : text,
          )}{" "}
        </div>
        <textarea
          id={id}
          rows={1}
          cols={1}
          value={field.value}
          placeholder={props.placeholder}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          aria-multiline={!oneLine}
          aria-invalid={marks.some((mark) => mark.kind.includes("fault"))}
          onInput={({ currentTarget: { value } }) => field.set(oneLine ? value.replaceAll("\n", " ") : value)}
          onKeyDown={onKeyDown}
          onKeyUp={tellCaret}
          onClick={tellCaret}
          onPaste={props.onPaste}
        />
      </div>
    </div>
  );
}

/** Marks the place of the run's error, if that lies in the argument or the file named `source`. */
export function faultIn(run: Run, source: string): Mark[] {
  const place = freshData(run)?.error_place;
  return place?.source === source ? [{ ...place, kind: "fault" }] : [];
}

interface ArgumentProps extends Omit<TextFieldProps, "marks"> {
  field: NamedField;
  run: Run;
  /** The argument or the file that the field gives, if it is not named as the field is. */
  source?: string;
}

/** A field that a run takes as an argument, and in which the run's error is marked. */
export function ArgumentField({ run, source, ...props }: ArgumentProps) {
  return <TextField look="short" {...props} marks={faultIn(run, source ?? props.field.name)} />;
}
