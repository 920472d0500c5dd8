/**
 * A rule file as a form: a field for each line, grouped by the line's first word. The form and the
 * text edit the same file, and the library alone says what the lines mean.
 */
import type { Field } from "../state/address";
import { useSay, type Say } from "../state/preferences";
import { Button, Suggestions } from "../ui/controls";
import { byteLength, within } from "../ui/spans";
import { TextField, type Mark } from "../ui/text-field";

interface Group {
  /** The first words of the lines that belong here. */
  keywords: string[];
  title: string;
  /** What each button is called, and the line that it adds. */
  additions: [string, string][];
}

function groups(say: Say, questionName: number): Group[] {
  const ask = (question: string) => `ask ${questionName}: ${question}`;
  return [
    {
      keywords: ["position"],
      title: say("The heaps", "Кучи"),
      additions: [[say("heaps", "кучи"), "position a"]],
    },
    {
      keywords: ["move"],
      title: say("The moves", "Ходы"),
      additions: [
        [say("add", "прибавить"), "move a += 2"],
        [say("multiply", "умножить"), "move a *= 2"],
        [say("take", "убрать"), "move a -= 1 if a >= 1"],
        [say("divide", "разделить"), "move a //= 2"],
      ],
    },
    {
      keywords: ["end", "lose", "count"],
      title: say("The end of the game", "Конец игры"),
      additions: [
        [say("a win", "победа"), "end a >= 50"],
        [say("an overshoot", "перебор"), "lose a > 70"],
      ],
    },
    {
      keywords: ["start", "ask"],
      title: say("The start and the questions", "Начало и вопросы"),
      additions: [
        [say("a start", "начало"), "start S for S in 1.."],
        [say("Vanya, move 1", "Ваня, 1-й ход"), ask("min S where L1")],
        [say("unlucky move", "неудачный ход"), ask("min S where second_may(1)")],
        [say("Petya, move 2", "Петя, 2-й ход"), ask("all S where W2")],
        [say("Vanya, move 1 or 2", "Ваня, 1-й или 2-й"), ask("min S where L2")],
      ],
    },
  ];
}

interface Line {
  at: number;
  /** The first word with the space after it, and what follows. */
  head: string;
  rest: string;
  /** Where `rest` begins in the file, in bytes. */
  offset: number;
}

function split(file: string): Line[] {
  let offset = 0;
  return file.split("\n").map((text, at) => {
    const head = /^\s*[a-z]+(?: |$)/.exec(text)?.[0] ?? "";
    const line = { at, head, rest: text.slice(head.length), offset: offset + byteLength(head) };
    offset += byteLength(text) + 1;
    return line;
  });
}

function marksOf({ head, rest, offset }: Line, marks: readonly Mark[]): Mark[] {
  const end = offset + byteLength(rest);
  const own = marks.filter(({ begin }) => offset - head.length <= begin && begin <= end);
  return within(rest, offset, own);
}

export function RuleForm({ rules, marks }: { rules: Field<string>; marks: readonly Mark[] }) {
  const say = useSay();
  const lines = split(rules.value);
  const splice = (at: number, removed: number, ...added: string[]) => {
    const texts = rules.value.split("\n");
    texts.splice(at, removed, ...added);
    rules.set(texts.join("\n"));
  };
  const names = lines.filter(({ head }) => head.trim() === "ask").map(({ rest }) => parseInt(rest) || 0);
  const all = groups(say, Math.max(18, ...names) + 1);
  const linesOf = (group: Group) => lines.filter(({ head }) => group.keywords.includes(head.trim()));
  /** A new line follows those of its own and the earlier groups. */
  const endOf = (group: number) =>
    Math.max(
      -1,
      ...all
        .slice(0, group + 1)
        .flatMap(linesOf)
        .map(({ at }) => at),
    ) + 1;
  const grouped = new Set(all.flatMap(linesOf));
  const others = lines.filter((line) => !grouped.has(line) && (line.head + line.rest).trim() !== "");

  const row = (line: Line) => (
    <div key={line.at} class="rule-line">
      <code aria-hidden="true">{line.head}</code>
      <TextField
        label={`${line.head}(${say("line", "строка")} ${line.at + 1})`}
        hideLabel
        field={{
          value: line.rest,
          set: (rest) => splice(line.at, 1, `${line.head.trim()} ${rest}`.trimStart()),
        }}
        marks={marksOf(line, marks)}
      />
      <Button
        look="bare"
        icon="cross"
        label={`${say("Remove line", "Убрать строку")} ${line.at + 1}`}
        onClick={() => splice(line.at, 1)}
      />
    </div>
  );

  return (
    <div class="rule-form">
      {all.map((group, index) => (
        <fieldset key={index}>
          <legend>{group.title}</legend>
          {linesOf(group).map(row)}
          {(index > 0 || linesOf(group).length === 0) && (
            <Suggestions
              label={say("Add:", "Добавить:")}
              items={group.additions.map(([title, text]) => ({
                title,
                choose: () => splice(endOf(index), 0, text),
              }))}
            />
          )}
        </fieldset>
      ))}
      {others.length > 0 && (
        <fieldset>
          <legend>{say("Notes and other lines", "Заметки и прочие строки")}</legend>
          {others.map(row)}
        </fieldset>
      )}
    </div>
  );
}
