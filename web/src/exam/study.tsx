/** The ways to study a solved problem. Each tab runs the same command with one more option. */
import { extend } from "../engine/request";
import { useRun, type Result } from "../engine/use-run";
import { useChoice, useFlag, useText } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, CopyButton, Row, Toggle } from "../ui/controls";
import { part } from "../ui/document";
import { DOCUMENT, Downloads, PICTURE } from "../ui/downloads";
import { save } from "../ui/files";
import { Tabs } from "../ui/layout";
import { Outcome } from "../ui/outcome";
import { PlainGame, SideChoice } from "../ui/play";
import { Report } from "../ui/report";
import { Tree, type TreeData } from "../ui/tree";
import { usePlay } from "../ui/use-play";
import { inOrder, type Solved } from "./data";
import { MapPanel } from "./map";
import { PositionField, type PanelProps } from "./panel";

/** Deep enough for any exam question, and few enough nodes to unfold by hand. */
const TREE_PLIES = { strategy: "12", full: "4" };

function SolutionPanel({ problem }: PanelProps) {
  const run = useRun(extend(problem, { explain: true }));
  const only = `${part("explain")}, ${part("explain")} ~ section`;
  return <Report run={run} class="written" only={only} name="solution" extensions={DOCUMENT} print />;
}

function TreePanel(props: PanelProps) {
  const say = useSay();
  const full = useFlag("full");
  const depth = TREE_PLIES[full.value ? "full" : "strategy"];
  const request = extend(props.problem, { tree: props.position.value, full: full.value, depth });
  const run = useRun<{ tree: TreeData }>(props.position.value.trim() ? request : null, "data");
  const tree = run.result?.data.tree;
  return (
    <>
      <Row>
        <PositionField {...props} run={run} option="tree" />
        <Toggle label={say("Every move of both players", "Все ходы обоих игроков")} field={full} />
      </Row>
      <Outcome run={run}>
        {tree && <Tree key={JSON.stringify(run.result?.request)} tree={tree} players={props.players} />}
      </Outcome>
      <Downloads request={request} name="tree" extensions={[...PICTURE, "dot", ...DOCUMENT]} print />
    </>
  );
}

function PythonPanel({ problem }: PanelProps) {
  const say = useSay();
  const run = useRun<{ python: string }>(extend(problem, { python: true }), "data");
  const program = run.result?.data.python;
  return (
    <Outcome run={run}>
      {program && (
        <>
          <pre class="program" tabIndex={0}>
            <code>{program}</code>
          </pre>
          <Row>
            <CopyButton label={say("Copy", "Скопировать")} icon="copy" text={() => program} />
            <Button
              label="solution.py"
              icon="download"
              onClick={() => save("solution.py", new Blob([program]))}
            />
          </Row>
        </>
      )}
    </Outcome>
  );
}

function PlayPanel(props: PanelProps) {
  const play = usePlay(extend(props.problem, { from: props.position.value }));
  return (
    <>
      <Row>
        <PositionField {...props} run={play.run} option="from" />
        <SideChoice play={play} />
      </Row>
      <PlainGame play={play} />
    </>
  );
}

const PANELS = {
  solution: SolutionPanel,
  map: MapPanel,
  tree: TreePanel,
  python: PythonPanel,
  play: PlayPanel,
};

export function Study({ solved: { request, data } }: { solved: Result<Solved> }) {
  const ofWords = data.rules === "";
  const starts = data.starts ?? inOrder(data.answers).map(([name]) => name);
  const [first, second] = data.players ?? ["", ""];
  const say = useSay();
  const tab = useChoice("tab", ["solution", "map", "tree", "python", "play"]);
  const position = useText("position", starts[0]);
  const titles = {
    solution: say("Solution", "Решение"),
    ...(!ofWords && { map: say("Map", "Карта") }),
    tree: say("Tree", "Дерево"),
    python: "Python",
    play: say("Play", "Игра"),
  };
  const value = tab.value in titles ? tab.value : "solution";
  const Panel = PANELS[value];
  return (
    <Tabs label={say("Study the problem", "Разбор задачи")} field={{ ...tab, value }} titles={titles}>
      <Panel
        problem={request}
        position={position}
        starts={starts}
        players={{ first, second }}
        ofWords={ofWords}
      />
    </Tabs>
  );
}
