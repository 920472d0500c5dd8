/** The first view: a problem on one side, its answers on the other, and the study of it below. */
import { useState } from "preact/hooks";
import { Status } from "../engine/protocol";
import { onFile } from "../engine/request";
import { freshData, useRun, type Run } from "../engine/use-run";
import { useChange, useChoice, useResetting, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, Row, Segments } from "../ui/controls";
import { Card } from "../ui/layout";
import { Outcome, Warnings } from "../ui/outcome";
import { faultIn, TextField, type Mark } from "../ui/text-field";
import { Answers, Reading } from "./answers";
import type { Phrase, Solved } from "./data";
import { ONE_HEAP } from "./examples";
import { RuleForm } from "./rule-form";
import { Statement, Unread, unreadIn } from "./statement";
import { Study } from "./study";

export const STATEMENT_FILE = "problem.txt";
const RULE_FILE = "rules.game";

/** The run's own error, and those of single questions. */
function faults(run: Run<Solved>, file: string): Mark[] {
  const places = Object.values(freshData(run)?.answers ?? {}).map((answer) => answer.error_place);
  const own = places.flatMap((place) => (place?.source === file ? [{ ...place, kind: "fault" }] : []));
  return [...faultIn(run, file), ...own];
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
  const errors = [data, ...Object.values(data?.answers ?? {})].flatMap((part) => part?.error ?? []);

  const setMode = (as: typeof mode.value) => {
    change({ as });
    if (!reading || !data) return;
    const understood = data.rules ?? "";
    if (understood !== origin.value) change({ rules: understood, origin: understood });
    change({ unread: unreadIn(text.value, phrases) || (data.error ?? null) });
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
          {reading && (
            <Statement
              text={text}
              phrases={freshData(run)?.phrases ?? []}
              faults={faults(run, STATEMENT_FILE)}
              active={active}
              onPoint={setActive}
            />
          )}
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
              <Answers result={run.result} />
              <Warnings run={run} told={errors} />
              {reading && run.result?.status === Status.badInput && (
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
          <Reading
            statement={run.result?.request.files?.[STATEMENT_FILE] ?? ""}
            told={errors}
            phrases={phrases}
            notes={data?.notes}
            active={active}
            onPoint={setActive}
          />
        </div>
      </div>
      {run.result && answered && <Study solved={run.result} />}
    </>
  );
}
