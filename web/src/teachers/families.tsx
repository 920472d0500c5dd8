/** The choice of what kind of problem to make, which worksheets and practice share. */
import { command, type Options } from "../engine/request";
import { useRun } from "../engine/use-run";
import { useChoice, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Select } from "../ui/controls";

export function useKind() {
  const family = useText("family");
  const difficulty = useChoice("difficulty", ["normal", "easy", "hard"]);
  const options: Options = { family: family.value, difficulty: difficulty.value };
  return { family, difficulty, options };
}

export function KindFields({ kind }: { kind: Omit<ReturnType<typeof useKind>, "options"> }) {
  const say = useSay();
  const list = useRun<{ families: { name: string; title: string }[] }>(
    command("worksheet", [], { list: true }),
    "data",
  );
  const families = {
    "": say("the usual ones for this level", "обычные для этого уровня"),
    all: say("all kinds", "все типы"),
    ...Object.fromEntries(list.result?.data.families?.map(({ name, title }) => [name, title]) ?? []),
  };
  const levels = {
    easy: say("easy", "простые"),
    normal: say("as in the exam", "как на экзамене"),
    hard: say("hard", "трудные"),
  };
  return (
    <>
      <Select label={say("Difficulty", "Сложность")} field={kind.difficulty} titles={levels} />
      <Select<string> label={say("Kind of game", "Тип задачи")} field={kind.family} titles={families} />
    </>
  );
}

/** A seed is short enough to read aloud, so that a class can share it. */
export function freshSeed(): string {
  return String(Math.floor(Math.random() * 100_000));
}
