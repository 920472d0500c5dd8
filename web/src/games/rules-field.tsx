/** The choice of a heap game: any rules that the library reads, with the well-known ones at hand. */
import { faultIn, type Run } from "../engine/use-run";
import type { Field } from "../state/address";
import { useSay } from "../state/preferences";
import { suggest, Suggestions } from "../ui/controls";
import { TextField } from "../ui/text-field";

/** A game without a name is known by its code. */
const NAMES: Record<string, [string, string] | undefined> = {
  kayles: ["Kayles", "Кегли"],
  nim: ["Nim", "Ним"],
  dawson: ["Dawson’s chess", "Шахматы Доусона"],
  officers: ["Officers", "Офицеры"],
  grundy: ["Grundy’s game", "Игра Гранди"],
  "take:1,3,4": ["Take 1, 3 or 4", "Брать 1, 3 или 4"],
};

export function RulesField({ field, run }: { field: Field<string>; run: Run }) {
  const say = useSay();
  return (
    <TextField
      label={say("Name or octal code", "Название или код игры")}
      field={field}
      marks={faultIn(run, "rules")}
    />
  );
}

export function KnownGames({ field, games }: { field: Field<string>; games: string[] }) {
  const say = useSay();
  const titled = games.map((game): [string, string] => [say(...(NAMES[game] ?? [game, game])), game]);
  return <Suggestions label={say("Examples:", "Примеры:")} items={suggest(field, titled)} />;
}
