/** Buttons and choices. Each is a native control, so the keyboard and screen readers work. */
import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Field } from "../state/address";
import { useSay } from "../state/preferences";
import { Icon, type IconName } from "./icons";

const CONFIRMATION_MILLISECONDS = 2000;

interface ButtonProps {
  label: string;
  onClick: () => void;
  icon?: IconName;
  /** A "bare" button shows only its icon; its label becomes the tooltip. */
  look?: "plain" | "primary" | "quiet" | "bare";
  disabled?: boolean;
}

export function Button({ label, onClick, icon, look = "plain", disabled = false }: ButtonProps) {
  // A button that is really disabled would drop the focus of whoever has just pressed it.
  return (
    <button
      type="button"
      class={`button ${look}`}
      title={look === "bare" ? label : undefined}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      {icon && <Icon name={icon} />}
      <span class={look === "bare" ? "unseen" : undefined}>{label}</span>
    </button>
  );
}

type CopyProps = Omit<ButtonProps, "onClick"> & { text: () => string };

export function CopyButton({ text, ...button }: CopyProps) {
  const say = useSay();
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      setCopied(true);
    } catch {
      prompt(say("Copy this by hand:", "Скопируйте вручную:"), text());
    }
  };
  const confirmation = { label: say("Copied", "Скопировано"), icon: "check" } as const;
  return <Button {...button} {...(copied && confirmation)} onClick={() => void copy()} />;
}

export interface ChoiceProps<Choice extends string> {
  label: string;
  field: Field<Choice>;
  /** The title of each choice, in the order to show them. */
  titles: Partial<Record<Choice, string>>;
}

export function entries<Key extends string>(titles: Partial<Record<Key, string>>): [Key, string][] {
  return Object.entries(titles) as [Key, string][];
}

export function Segments<Choice extends string>({ label, field, titles }: ChoiceProps<Choice>) {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {entries(titles).map(([choice, title]) => (
        <label key={choice}>
          <input
            type="radio"
            name={name}
            checked={choice === field.value}
            onChange={() => field.set(choice)}
          />
          <span>{title}</span>
        </label>
      ))}
    </div>
  );
}

export function Select<Choice extends string>({ label, field, titles }: ChoiceProps<Choice>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={field.value} onChange={(e) => field.set(e.currentTarget.value as Choice)}>
        {entries(titles).map(([choice, title]) => (
          <option key={choice} value={choice}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Toggle({ label, field }: { label: string; field: Field<boolean> }) {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={field.value}
        onChange={(event) => field.set(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export interface Suggestion {
  title: string;
  current?: boolean;
  choose: () => void;
}

interface SuggestionsProps {
  label: string;
  items: Suggestion[];
  class?: string;
}

export function Suggestions({ label, items, class: kind = "" }: SuggestionsProps) {
  return (
    <div class={`suggestions ${kind}`} role="group" aria-label={label}>
      <span aria-hidden="true">{label}</span>
      {items.map(({ title, current = false, choose }) => (
        <button key={title} type="button" class="chip" aria-current={current} onClick={choose}>
          {title}
        </button>
      ))}
    </div>
  );
}

export function Examples({ items }: { items: Suggestion[] }) {
  return <Suggestions class="examples" label={useSay()("Examples:", "Примеры:")} items={items} />;
}

/** Suggests values for one field. A value may come after a title to show in its place. */
export function suggest(field: Field<string>, values: (string | [string, string])[]): Suggestion[] {
  return values.map((each) => {
    const [title, value] = typeof each === "string" ? [each, each] : each;
    return { title, current: value === field.value, choose: () => field.set(value) };
  });
}

export function Row({ children }: { children: ComponentChildren }) {
  return <div class="row">{children}</div>;
}

/** Ends a list that was cut short. */
export function Omitted({ count }: { count: number }) {
  const say = useSay();
  return count > 0 ? <p class="aside">{say(`and ${count} more`, `и ещё ${count}`)}</p> : null;
}
