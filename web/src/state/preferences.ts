/** The language and the colour theme: the browser's own, until the user picks another. */
import { fields } from "./address";
import { Store, useStore } from "./store";

export type Language = "en" | "ru";
export type Theme = "light" | "dark";

/** English, then Russian. */
export type Words = [string, string];

/** Picks the reader's wording. Both are written side by side, so neither can be forgotten. */
export type Say = (english: string, russian: string) => string;

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = new Store(darkQuery.matches);
darkQuery.addEventListener("change", () => systemIsDark.set(darkQuery.matches));

export function useLanguage(): Language {
  const wanted = useStore(fields, (all) => all.get("lang")) ?? navigator.language;
  return wanted.startsWith("ru") ? "ru" : "en";
}

export function useSay(): Say {
  const language = useLanguage();
  return (english, russian) => (language === "ru" ? russian : english);
}

export function useTheme(): Theme {
  const wanted = useStore(fields, (all) => all.get("theme"));
  const system = useStore(systemIsDark, (dark) => (dark ? "dark" : "light"));
  return wanted === "dark" || wanted === "light" ? wanted : system;
}
