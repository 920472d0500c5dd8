/** Sets a fresh problem, checks each answer, and traces a mistake. */
import { useEffect } from "preact/hooks";
import { command, onFile } from "../engine/request";
import { freshData, useRun } from "../engine/use-run";
import { useChange, useResetting, useText, visit } from "../state/address";
import { useSay } from "../state/preferences";
import { freshSeed, KindFields, useKind } from "../teachers/families";
import { Button, Row } from "../ui/controls";
import { Document, part } from "../ui/document";
import { Card, More, Notice } from "../ui/layout";
import { Outcome } from "../ui/outcome";
import { byteLength, within } from "../ui/spans";
import { faultIn, TextField } from "../ui/text-field";
import { STATEMENT_FILE } from "./solve";

const TASKS = ["19", "20", "21"];
/** The fields that hold the attempt at one problem. */
const ATTEMPT = TASKS.flatMap((task) => [task, `checked-${task}`]);

/** The paragraphs of the rules, and the question of each task. */
function divide(statement: string): { rules: string[]; questions: string[] } {
  const [rules = "", ...questions] = statement.split(/^Задание \d+\. /m);
  return { rules: rules.trim().split("\n"), questions };
}

interface AttemptProps {
  statement: string;
  task: string;
  question: string | undefined;
}

function Attempt({ statement, task, question }: AttemptProps) {
  const say = useSay();
  const answer = useResetting(useText(task), `checked-${task}`);
  const checked = useText(`checked-${task}`);
  const prefix = `${task}: `;
  const request = onFile("exam", STATEMENT_FILE, statement, { answer: prefix + answer.value });
  const run = useRun<{ check: Record<string, { right: boolean }> }>(checked.value ? request : null);
  const right = freshData(run)?.check?.[task]?.right;
  const marks = within(answer.value, byteLength(prefix), faultIn(run, "answer"));
  const check = () => checked.set(answer.value.trim() && "1");
  return (
    <div class="stack attempt">
      <p lang="ru">
        <b>Задание {task}.</b> {question}
      </p>
      <Row>
        <TextField
          label={say(`Task ${task}`, `Задание ${task}`)}
          hideLabel
          placeholder={say("Your answer", "Ваш ответ")}
          field={answer}
          marks={marks}
          onEnter={check}
        />
        <Button label={say("Check", "Проверить")} look="primary" onClick={check} />
      </Row>
      <Outcome run={run}>
        {right === true && <Notice kind="success">{say("Right!", "Верно!")}</Notice>}
        {right === false && (
          <>
            <Notice kind="warning">
              {say("Not quite. Try again, or see why.", "Неверно. Попробуйте ещё раз или посмотрите разбор.")}
            </Notice>
            <More title={say("Where is the mistake?", "Где ошибка?")}>
              <Document html={run.result?.html} only={`${part("mistake")} > :not(.answer)`} />
            </More>
          </>
        )}
      </Outcome>
    </div>
  );
}

export function PracticeView() {
  const say = useSay();
  const change = useChange();
  const kind = useKind();
  const family = useResetting(kind.family, ...ATTEMPT);
  const difficulty = useResetting(kind.difficulty, ...ATTEMPT);
  const seed = useResetting(useText("seed"), ...ATTEMPT);
  useEffect(() => {
    if (!seed.value) change({ seed: freshSeed() });
  });
  const request = command("worksheet", [], { ...kind.options, seed: seed.value });
  const run = useRun<{ variants: { statement: string }[] }>(seed.value ? request : null, "data");
  const statement = run.result?.data.variants?.[0]?.statement;
  const { rules, questions } = divide(statement ?? "");

  return (
    <>
      <Card class="screen-only">
        <Row>
          <KindFields kind={{ family, difficulty }} />
          <Button
            label={say("Another problem", "Другая задача")}
            icon="again"
            onClick={() => seed.set(freshSeed())}
          />
        </Row>
      </Card>
      <div class="columns">
        <Card title={say("The game", "Игра")}>
          <Outcome run={run}>
            <div class="document" lang="ru">
              {rules.map((line, at) => (
                <p key={at}>{line}</p>
              ))}
            </div>
          </Outcome>
        </Card>
        {statement && (
          <Card title={say("The questions", "Вопросы")}>
            {TASKS.map((task, at) => (
              <Attempt key={task} statement={statement} task={task} question={questions[at]} />
            ))}
            <Row>
              <Button
                label={say("See the full solution", "Открыть полное решение")}
                icon="right"
                onClick={() => visit("solve", { text: statement, as: null, tab: null, position: null })}
              />
            </Row>
          </Card>
        )}
      </div>
    </>
  );
}
