/** The ways to study a solved problem. Each tab runs the same command with one more option. */
import type { Request } from "../engine/protocol";
import { extend } from "../engine/request";
import { faultIn, useRun, type Run } from "../engine/use-run";
import { useChoice, useFlag, useText, type Field } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, CopyButton, Row, suggest, Suggestions, Toggle } from "../ui/controls";
import { Document, having, part } from "../ui/document";
import { DOCUMENT, Downloads, PICTURE, TABLE } from "../ui/downloads";
import { save } from "../ui/files";
import { Tabs } from "../ui/layout";
import { Outcome } from "../ui/outcome";
import { Picker } from "../ui/picker";
import { MoveButtons, Review, SideChoice, Table, usePlay } from "../ui/play";
import { TextField } from "../ui/text-field";
import { Tree, type TreeData } from "../ui/tree";

/** Deep enough for any exam question, and few enough nodes to unfold by hand. */
const TREE_PLIES = { strategy: "12", full: "4" };

interface PanelProps {
  problem: Request;
  /** The position under study, which all the tabs share, and some good ones to suggest. */
  position: Field<string>;
  starts: string[];
}

function PositionField({ position, starts, run, option }: PanelProps & { run: Run; option: string }) {
  const say = useSay();
  return (
    <>
      <TextField
        look="short"
        label={say("Position", "Позиция")}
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

function SolutionPanel({ problem }: PanelProps) {
  const request = extend(problem, { explain: true });
  const run = useRun(request);
  return (
    <>
      <Outcome run={run}>
        <Document class="written" html={run.result?.html} only={part("explain")} />
      </Outcome>
      <Downloads request={request} name="solution" extensions={DOCUMENT} print />
    </>
  );
}

function MapPanel(props: PanelProps) {
  const say = useSay();
  const { problem, position } = props;
  const request = extend(problem, { table: true });
  const map = useRun(request);
  const why = useRun(position.value.trim() ? extend(problem, { why: position.value }) : null);
  return (
    <>
      <div class="columns">
        <div class="stack">
          <p class="aside screen-only">
            {say(
              "Click a position, or walk over the map with the arrow keys.",
              "Нажмите на позицию или ходите по карте стрелками.",
            )}
          </p>
          <Outcome run={map}>
            <Picker
              html={map.result?.html}
              only={`${part("table")} > :not(h2)`}
              cells="[data-position]"
              chosen={having({ position: position.value })}
              onPick={(cell) => position.set(cell.position ?? "")}
            />
          </Outcome>
        </div>
        <div class="stack why">
          <Row>
            <PositionField {...props} run={why} option="why" />
          </Row>
          <Outcome run={why}>
            <Document html={why.result?.html} only={part("why")} />
          </Outcome>
        </div>
      </div>
      <Downloads
        request={request}
        name="positions"
        extensions={[...PICTURE, ...TABLE, "html", "json"]}
        print
      />
    </>
  );
}

function TreePanel(props: PanelProps) {
  const say = useSay();
  const full = useFlag("full");
  const depth = TREE_PLIES[full.value ? "full" : "strategy"];
  const request = extend(props.problem, { tree: props.position.value, full: full.value, depth });
  const run = useRun<{ tree: TreeData }>(props.position.value.trim() ? request : null, "data");
  const tree = run.result?.data.tree;
  const players = { first: say("Petya", "Петя"), second: say("Vanya", "Ваня") };
  return (
    <>
      <Row>
        <PositionField {...props} run={run} option="tree" />
        <Toggle label={say("Every move of both players", "Все ходы обоих игроков")} field={full} />
      </Row>
      <Outcome run={run}>
        {tree && (
          <>
            <p>
              <b>
                {tree.winner === "draw"
                  ? say("A draw.", "Ничья.")
                  : say(`${players[tree.winner]} wins.`, `Выигрывает ${players[tree.winner]}.`)}
              </b>{" "}
              {say("Plays in this tree:", "Партий в этом дереве:")} {tree.plays}.
            </p>
            <Tree key={JSON.stringify(run.result?.request)} tree={tree} players={players} />
          </>
        )}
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
      <Outcome run={play.run}>
        <div class="columns">
          <div class="stack">
            <Table play={play}>
              <p class="stage position">{play.data?.spelling}</p>
              <MoveButtons play={play} />
            </Table>
          </div>
          <Review play={play} />
        </div>
      </Outcome>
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

export function Study({ problem, starts }: { problem: Request; starts: string[] }) {
  const say = useSay();
  const tab = useChoice("tab", ["solution", "map", "tree", "python", "play"]);
  const position = useText("position", starts[0]);
  const titles = {
    solution: say("Solution", "Решение"),
    map: say("Map", "Карта"),
    tree: say("Tree", "Дерево"),
    python: "Python",
    play: say("Play", "Игра"),
  };
  const Panel = PANELS[tab.value];
  return (
    <Tabs label={say("Study the problem", "Разбор задачи")} field={tab} titles={titles}>
      <Panel problem={problem} position={position} starts={starts} />
    </Tabs>
  );
}
