/** The answers, and the list of what was understood. */
import type { Request } from "../engine/protocol";
import type { Result } from "../engine/use-run";
import { useSay, type Say } from "../state/preferences";
import { Excerpt } from "../ui/excerpt";
import { Card } from "../ui/layout";
import { cut } from "../ui/spans";
import { inOrder, type Answer, type Phrase, type Solved } from "./data";

/** An answer of up to this many letters is shown large. */
const LONGEST_BRIEF = 24;

function AnswerItem({ name, answer, request }: { name: string; answer: Answer; request: Request }) {
  const { title = name, text, question, error } = answer;
  const brief = text !== undefined && text.length <= LONGEST_BRIEF;
  return (
    <li class={error ? "answer-item unanswered" : "answer-item"}>
      <span class="answer-name">{/^\d/.test(title) ? `№${title}` : title}</span>
      <div>
        <p class={brief ? "answer-value brief" : "answer-value"}>{error ?? text}</p>
        <Excerpt request={request} place={answer.error_place} />
        <p class="aside">{question}</p>
      </div>
    </li>
  );
}

export function Answers({ result }: { result: Result<Solved> | undefined }) {
  return (
    <ul class="answers" aria-live="polite">
      {result &&
        inOrder(result.data.answers).map(([name, answer]) => (
          <AnswerItem key={name} name={name} answer={answer} request={result.request} />
        ))}
    </ul>
  );
}

function kindTitles(say: Say): Record<Phrase["kind"], string> {
  return {
    position: say("Heaps", "Кучи"),
    move: say("Move", "Ход"),
    end: say("End", "Конец"),
    start: say("Start", "Начало"),
    question: say("Question", "Вопрос"),
    example: say("Example", "Пример"),
    aside: say("Aside", "Прочее"),
    unknown: say("Unclear", "Не понято"),
  };
}

/** The classes that give a phrase its colour, in the text and in the list alike. */
export function phraseClass({ kind }: Phrase, active: boolean): string {
  return `${kind === "unknown" ? "fault" : `kind-${kind}`} ${active ? "active" : ""}`;
}

interface ReadingProps {
  statement: string;
  /** The errors that are on show already. */
  told: string[];
  phrases: Phrase[];
  notes: string[] | undefined;
  active: Phrase | undefined;
  onPoint: (phrase: Phrase | undefined) => void;
}

/** Each phrase beside the rule that it became. Pointing at one outlines it in the statement. */
export function Reading({ statement, told, phrases, notes, active, onPoint }: ReadingProps) {
  const say = useSay();
  const titles = kindTitles(say);
  if (!phrases.some(({ rule, meaning }) => rule || meaning)) return null;
  // After a refusal there are no rules to say, so a phrase stands in its own words.
  const inWords = (phrase: Phrase) =>
    phrase.meaning && !told.includes(phrase.meaning)
      ? phrase.meaning
      : `«${cut(statement, [phrase]).find(({ mark }) => mark)?.text ?? ""}»`;
  return (
    <Card class="screen-only" title={say("What was understood", "Как понято условие")}>
      <div class="reading">
        {phrases.map((phrase, at) => (
          <button
            key={at}
            type="button"
            class={phraseClass(phrase, phrase === active)}
            onMouseEnter={() => onPoint(phrase)}
            onMouseLeave={() => onPoint(undefined)}
            onFocus={() => onPoint(phrase)}
            onClick={() => onPoint(phrase)}
            onBlur={() => onPoint(undefined)}
          >
            <b>{titles[phrase.kind]}</b>
            <span>
              {inWords(phrase)}
              <code>{phrase.rule}</code>
            </span>
          </button>
        ))}
      </div>
      {notes?.map((note) => (
        <p key={note} class="aside">
          {note}
        </p>
      ))}
    </Card>
  );
}
