/** Type a pattern and watch it. */
import { command } from "../engine/request";
import { freshData, useRun } from "../engine/use-run";
import { useFlag, useText } from "../state/address";
import { useSay, type Say } from "../state/preferences";
import { Examples, suggest, Suggestions, Toggle } from "../ui/controls";
import { Document } from "../ui/document";
import { DOCUMENT, Downloads } from "../ui/downloads";
import { Card } from "../ui/layout";
import { Outcome, Warnings } from "../ui/outcome";
import { faultIn, TextField } from "../ui/text-field";
import { Show, type Siteswap } from "./diagrams";

const MOST_SUGGESTIONS = "200";

function examples(say: Say): [string, string][] {
  return [
    ["531", "531"],
    [say("Cascade", "Каскад"), "3"],
    [say("Shower", "Шауэр"), "51"],
    [say("Box", "Бокс"), "(4,2x)*"],
    ["97531", "97531"],
    [say("Multiplex", "Мультиплекс"), "[54]24"],
    [say("Passing", "Пассинг"), "<3p 3|3p 3>"],
    [say("Fill the blanks", "С пропусками"), "7??1"],
  ];
}

export function PatternView() {
  const say = useSay();
  const text = useText("text", "531");
  const fourHanded = useFlag("four-handed");
  const request = command("siteswap", [text.value], {
    "four-handed": fourHanded.value,
    limit: MOST_SUGGESTIONS,
  });
  const run = useRun<Siteswap>(text.value.trim() ? request : null);
  const { result } = run;
  const collisions = freshData(run)?.collisions?.flatMap(({ throws }) => throws) ?? [];
  const offered = result?.data.suggestions ?? result?.data.patterns;

  return (
    <>
      <Card>
        <TextField
          look="large"
          label={say("Siteswap", "Сайтсвоп")}
          hideLabel
          field={text}
          marks={[...faultIn(run, "pattern"), ...collisions.map((span) => ({ ...span, kind: "fault" }))]}
        />
        <div class="row spread">
          <Examples items={suggest(text, examples(say))} />
          <Toggle label={say("Four-handed", "В четыре руки")} field={fourHanded} />
        </div>
        <Outcome run={run}>
          <Warnings run={run} />
          {result && !result.data.states && <Document html={result.html} only="p, ul" />}
          {offered && offered.length > 0 && (
            <Suggestions label={say("These work:", "Подойдут:")} items={suggest(text, offered)} />
          )}
        </Outcome>
      </Card>
      {result?.data.states && (
        <Show pattern={result}>
          <Document class="facts" html={result.html} only="p, ul" />
          <Downloads request={result.request} name="pattern" extensions={["svg", ...DOCUMENT]} />
        </Show>
      )}
    </>
  );
}
