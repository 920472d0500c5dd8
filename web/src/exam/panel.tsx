/** What the tabs of a solved problem share. */
import type { Request } from "../engine/protocol";
import type { Run } from "../engine/use-run";
import type { NamedField } from "../state/address";
import { useSay } from "../state/preferences";
import { suggest, Suggestions } from "../ui/controls";
import { ArgumentField } from "../ui/text-field";
import type { Side } from "../ui/use-play";

export interface PanelProps {
  problem: Request;
  /** The position under study, which all the tabs share, and some good ones to suggest. */
  position: NamedField;
  starts: string[];
  players: Record<Side, string>;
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
      <ArgumentField
        label={ofWords ? say("Question", "Задание") : say("Position", "Позиция")}
        field={position}
        run={run}
        source={option}
      />
      {starts.length > 0 && (
        <Suggestions label={say("Try:", "Например:")} items={suggest(position, starts)} />
      )}
    </>
  );
}
