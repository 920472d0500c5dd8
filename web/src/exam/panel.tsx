/** What the tabs of a solved problem share. */
import type { Request } from "../engine/protocol";
import { faultIn, type Run } from "../engine/use-run";
import type { Field } from "../state/address";
import { useSay } from "../state/preferences";
import { suggest, Suggestions } from "../ui/controls";
import { TextField } from "../ui/text-field";

export interface PanelProps {
  problem: Request;
  /** The position under study, which all the tabs share, and some good ones to suggest. */
  position: Field<string>;
  starts: string[];
  /** In a game of words a start is named by the question that gives its list. */
  ofWords: boolean;
}

export function PositionField({
  ofWords,
  position,
  starts,
  run,
  option,
}: PanelProps & { run: Run; option: string }) {
  const say = useSay();
  return (
    <>
      <TextField
        look="short"
        label={ofWords ? say("Question", "Задание") : say("Position", "Позиция")}
        field={position}
        marks={faultIn(run, option)}
      />
      {starts.length > 0 && (
        <Suggestions
          label={say("Try:", "Например:")}
          items={suggest(
            position,
            starts.map((start) => [start, start]),
          )}
        />
      )}
    </>
  );
}
