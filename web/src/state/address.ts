/**
 * Everything that the user chose or typed, kept in the address so that a reload or a link
 * restores it.
 *
 * The state is a flat map of strings. A view's fields are named `view.field`; a field that the
 * user has not touched is absent, and the view supplies its example.
 */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { decode, encode, type Fields } from "./codec";
import { Store, useStore } from "./store";

/** Browsers drop or refuse a long burst of history updates, so the last one is repeated. */
const REPEAT_MILLISECONDS = 500;

export const fields = new Store<Fields>(new Map());
export const linkDamaged = new Store(false);
/** The name of the view that a component belongs to. */
export const ViewName = createContext("");

let repeat: ReturnType<typeof setTimeout> | undefined;

function writeAddress(): void {
  try {
    history.replaceState(null, "", `#${encode(fields.value)}`);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function followAddress(): void {
  const read = () => {
    clearTimeout(repeat);
    const found = decode(location.hash.slice(1));
    linkDamaged.set(found === null);
    fields.set(found ?? new Map());
  };
  read();
  addEventListener("hashchange", read);
}

/** New values by field name; null gives a field its default back. */
export type Changes = Readonly<Record<string, string | null>>;

export function change(changes: Changes, prefix = ""): void {
  const news = Object.entries(changes).filter(
    ([name, value]) => (fields.value.get(prefix + name) ?? null) !== value,
  );
  if (news.length === 0) return;
  const next = new Map(fields.value);
  for (const [name, value] of news) {
    if (value === null) next.delete(prefix + name);
    else next.set(prefix + name, value);
  }
  fields.set(next);
  linkDamaged.set(false);
  writeAddress();
  clearTimeout(repeat);
  repeat = setTimeout(writeAddress, REPEAT_MILLISECONDS);
}

/** Goes to a view, as a step that the browser's Back button undoes. */
export function visit(view: string, changes: Changes = {}): void {
  history.pushState(null, "");
  change({ view });
  change(changes, `${view}.`);
  scrollTo(0, 0);
}

/** An address that reproduces one view, and discloses nothing that was typed in the others. */
export function linkTo(view: string): string {
  const own = [...fields.value].filter(([name]) => name === "lang" || name.startsWith(`${view}.`));
  return new URL(`#${encode(new Map([["view", view], ...own]))}`, location.href).href;
}

/** Changes several fields of the current view at once. */
export function useChange(): (changes: Changes) => void {
  const view = useContext(ViewName);
  return (changes) => change(changes, `${view}.`);
}

/** A value of the current view, with the means to change it. */
export interface Field<Value> {
  value: Value;
  set: (value: Value) => void;
}

/** Most fields are named as the argument that they give, which is how a fault finds its field. */
export interface NamedField extends Field<string> {
  name: string;
}

export function useText(name: string, example = ""): NamedField {
  const key = `${useContext(ViewName)}.${name}`;
  const value = useStore(fields, (all) => all.get(key)) ?? example;
  return { name, value, set: (text) => change({ [key]: text }) };
}

/** One of `choices`: the first, unless the address names another. */
export function useChoice<const Choice extends string>(
  name: string,
  choices: readonly [Choice, ...Choice[]],
): Field<Choice> {
  const { value, set } = useText(name);
  return { value: choices.find((choice) => choice === value) ?? choices[0], set };
}

export function useFlag(name: string, atFirst = false): Field<boolean> {
  const { value, set } = useText(name, atFirst ? "1" : "0");
  return { value: value === "1", set: (on) => set(on ? "1" : "0") };
}

/** The same field, but setting it gives their defaults back to the fields that depend on it. */
export function useResetting<Own extends Pick<Field<never>, "set">>(
  field: Own,
  ...dependents: string[]
): Own {
  const changeView = useChange();
  const set = (value: never) => {
    changeView(Object.fromEntries(dependents.map((name) => [name, null])));
    field.set(value);
  };
  return { ...field, set };
}

/** Reads any field of the current view, for a form that a table describes. */
export function useViewFields(): (name: string) => string | undefined {
  const view = useContext(ViewName);
  const all = useStore(fields, (all) => all);
  return (name) => all.get(`${view}.${name}`);
}
