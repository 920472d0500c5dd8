/** The choice of a heap game: any rules that the library reads, with the well-known ones at hand. */
import type { Request } from "../engine/protocol";
import { command, type Options } from "../engine/request";
import type { Run } from "../engine/use-run";
import type { NamedField } from "../state/address";
import { useSay, type Words } from "../state/preferences";
import { Examples, suggest } from "../ui/controls";
import { ArgumentField } from "../ui/text-field";

export const HEAP_LABELS = { to: ["Heaps up to", "Кучи до"] satisfies Words };

/** A game without a name is known by its code. */
const KNOWN = new Map<string, { name: Words; move?: Words }>([
  [
    "kayles",
    {
      name: ["Kayles", "Кегли"],
      move: [
        "Knock down one bottle, or two that stand side by side.",
        "За ход сбивают одну бутылку или две соседние.",
      ],
    },
  ],
  [
    "nim",
    {
      name: ["Nim", "Ним"],
      move: [
        "Take any number of bottles from the end of one row.",
        "За ход берут сколько угодно бутылок с края одного ряда.",
      ],
    },
  ],
  [
    "dawson",
    {
      name: ["Dawson’s chess", "Шахматы Доусона"],
      move: [
        "Knock down a bottle together with its neighbours.",
        "За ход сбивают бутылку вместе с её соседями.",
      ],
    },
  ],
  [
    "grundy",
    {
      name: ["Grundy’s game", "Игра Гранди"],
      move: ["Split a row into two unequal ones.", "За ход делят ряд на два неравных."],
    },
  ],
  [
    "take:1,3,4",
    {
      name: ["Take 1, 3 or 4", "Брать 1, 3 или 4"],
      move: [
        "Take 1, 3 or 4 bottles from the end of one row.",
        "За ход берут 1, 3 или 4 бутылки с края одного ряда.",
      ],
    },
  ],
  ["officers", { name: ["Officers", "Офицеры"] }],
]);

const RULE_FILE = "rules.game";
const OWN_RULES = `position a
move a -= k for k in 1..a if prime(k)
`;

/** Rules of several lines are a rule file; any others are a name or a code. */
function isFile(rules: string): boolean {
  return rules.includes("\n");
}

export function onHeapGame(name: string, rules: string, sizes: string[] = [], options?: Options): Request {
  if (!isFile(rules)) return command(name, [rules, ...sizes], options);
  return { ...command(name, [RULE_FILE, ...sizes], options), files: { [RULE_FILE]: rules } };
}

/** What a move is, for someone who meets a well-known game for the first time. */
export function moveInWords(rules: string): Words | undefined {
  return KNOWN.get(rules)?.move;
}

export function RulesField({ field, run }: { field: NamedField; run: Run }) {
  const say = useSay();
  return isFile(field.value) ? (
    <ArgumentField
      look="code"
      label={say("The rule file", "Файл правил")}
      field={field}
      run={run}
      source={RULE_FILE}
    />
  ) : (
    <ArgumentField
      look="line"
      label={say("Name or octal code", "Название или код")}
      field={field}
      run={run}
    />
  );
}

export function KnownGames({ field, games }: { field: NamedField; games: string[] }) {
  const say = useSay();
  const titled = games.map((game): [string, string] => [
    say(...(KNOWN.get(game)?.name ?? [game, game])),
    game,
  ]);
  const items = suggest(field, [...titled, [say("Rules of your own", "Свои правила"), OWN_RULES]]);
  return <Examples items={items} />;
}
