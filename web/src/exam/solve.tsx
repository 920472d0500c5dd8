/** The first view: a problem on one side, its answers on the other, and the study of it below. */
import { useState } from "preact/hooks";
import { Status } from "../engine/protocol";
import { onFile } from "../engine/request";
import { freshData, useRun, type Run } from "../engine/use-run";
import { useChange, useChoice, useResetting, useText, type Field } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, Row, Segments, suggest, Suggestions } from "../ui/controls";
import { Card, Notice } from "../ui/layout";
import { Outcome, Warnings } from "../ui/outcome";
import { cut } from "../ui/spans";
import { faultIn, TextField, type Mark } from "../ui/text-field";
import { Answers, phraseClass, Reading } from "./answers";
import type { Phrase, Solved } from "./data";
import { ONE_HEAP, statementExamples } from "./examples";
import { RuleForm } from "./rule-form";
import { Study } from "./study";

export const STATEMENT_FILE = "problem.txt";
const RULE_FILE = "rules.game";
/** A text this long that is pasted into an untouched example is meant to replace it. */
const SHORTEST_STATEMENT = 200;

/** The run's own error, and those of single questions. */
function faults(run: Run<Solved>, file: string): Mark[] {
  const places = Object.values(freshData(run)?.answers ?? {}).map((answer) => answer.error_place);
  const own = places.flatMap((place) => (place?.source === file ? [{ ...place, kind: "fault" }] : []));
  return [...faultIn(run, file), ...own];
}

interface StatementProps {
  text: Field<string>;
  run: Run<Solved>;
  active: Phrase | undefined;
  onPoint: (phrase: Phrase | undefined) => void;
}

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

function Statement({ text, run, active, onPoint }: StatementProps) {
  const say = useSay();
  const examples = suggest(text, statementExamples(say));
  const replaceExample = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.length < SHORTEST_STATEMENT || !examples.some(({ current }) => current)) return;
    event.preventDefault();
    text.set(pasted);
  };
  const phrases = freshData(run)?.phrases ?? [];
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
        marks={[...faults(run, STATEMENT_FILE), ...marks]}
        onPaste={replaceExample}
        onCaret={(at) => onPoint(phrases.find(({ begin, end }) => begin <= at && at <= end))}
      />
      <div class="row spread">
        <Row>
          <PasteButton text={text} />
          <Button look="quiet" icon="cross" label={say("Clear", "Очистить")} onClick={() => text.set("")} />
        </Row>
        <Suggestions label={say("Examples:", "Примеры:")} items={examples} />
      </div>
    </>
  );
}

/** The sentences that hold a phrase which was not understood. */
function unreadIn(text: string, phrases: Phrase[]): string {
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
function Unread({ phrases }: { phrases: Field<string> }) {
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

export function SolveView() {
  const say = useSay();
  const change = useChange();
  const mode = useChoice("as", ["statement", "form", "rules"]);
  const text = useResetting(useText("text", ONE_HEAP), "position");
  const rules = useResetting(useText("rules"), "position");
  /** The rules as last taken from a statement. Edits to them last until the statement's rules change. */
  const origin = useText("origin");
  const unread = useText("unread");
  const [active, setActive] = useState<Phrase>();

  const reading = mode.value === "statement";
  const source = reading ? text.value : rules.value;
  const request = reading ? onFile("exam", STATEMENT_FILE, source) : onFile("solve", RULE_FILE, source);
  const run = useRun<Solved>(source.trim() === "" ? null : request, "data");
  const data = run.result?.data;
  const phrases = reading ? (data?.phrases ?? []) : [];
  const answered = Object.values(data?.answers ?? {}).some((answer) => !answer.error);

  const setMode = (as: typeof mode.value) => {
    const understood = reading ? data?.rules : undefined;
    const renewed = understood && understood !== origin.value && { rules: understood, origin: understood };
    change({ as, ...renewed, ...(reading && { unread: unreadIn(text.value, phrases) || null }) });
  };
  const modes = {
    statement: say("Statement", "Условие"),
    form: say("Form", "Форма"),
    rules: say("Rules", "Правила"),
  };

  return (
    <>
      <div class="columns problem">
        <Card
          title={say("The problem", "Задача")}
          tools={
            <Segments
              label={say("Give it as", "Способ ввода")}
              field={{ ...mode, set: setMode }}
              titles={modes}
            />
          }
        >
          {reading && <Statement text={text} run={run} active={active} onPoint={setActive} />}
          {mode.value === "form" && <RuleForm rules={rules} marks={faults(run, RULE_FILE)} />}
          {mode.value === "rules" && (
            <TextField
              look="code"
              label={say("The rule file", "Файл правил")}
              hideLabel
              field={rules}
              marks={faults(run, RULE_FILE)}
            />
          )}
        </Card>
        <div class="stack">
          <Card title={say("Answers", "Ответы")}>
            {!run.request && (
              <p class="aside">
                {say("They appear as you type.", "Появятся, как только вы введёте задачу.")}
              </p>
            )}
            {!reading && unread.value && <Unread phrases={unread} />}
            <Outcome run={run}>
              <Answers answers={data?.answers} />
              <Warnings run={run} />
              {reading && run.result && run.result.status === Status.badInput && (
                <Row>
                  <Button
                    look="primary"
                    label={say("Finish in a form", "Дополнить в форме")}
                    onClick={() => setMode("form")}
                  />
                  <Button
                    label={say("Finish as text", "Дополнить текстом")}
                    onClick={() => setMode("rules")}
                  />
                </Row>
              )}
            </Outcome>
          </Card>
          {phrases.some(({ rule, meaning }) => rule || meaning) && (
            <Card class="screen-only" title={say("What was understood", "Как понято условие")}>
              <Reading phrases={phrases} active={active} onPoint={setActive} />
              {data?.notes?.map((note) => (
                <p key={note} class="aside">
                  {note}
                </p>
              ))}
            </Card>
          )}
        </div>
      </div>
      {run.result && answered && <Study solved={run.result} />}
    </>
  );
}
