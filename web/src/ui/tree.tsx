/** A strategy tree that unfolds. A node's children enter the page only once it is opened. */
import { useMemo, useState } from "preact/hooks";
import { useSay } from "../state/preferences";
import { Icon } from "./icons";
import type { Side } from "./use-play";

interface TreeNode {
  parent: number;
  ply: number;
  /** Who moved here; empty at the root. */
  player: Side | "";
  move: string;
  spelling: string;
  only: boolean;
  over: boolean;
  cut: boolean;
  winner: Side | "draw";
}

export interface TreeData {
  winner: Side | "draw";
  plays: number | string;
  /** In depth-first order. */
  nodes: TreeNode[];
}

/** A tree this small opens whole; a larger one shows only its first plies. */
const MOST_NODES_OPEN = 40;
const PLIES_OPEN = 2;

interface BranchProps {
  tree: TreeData;
  offspring: number[][];
  players: Record<Side, string>;
  at: number;
}

function NodeLabel({ node, players }: { node: TreeNode; players: Record<Side, string> }) {
  const say = useSay();
  const ending =
    node.winner === "draw"
      ? say("a draw", "ничья")
      : say(`${players[node.winner]} wins`, `выиграл ${players[node.winner]}`);
  return (
    <>
      <span class="who">{node.player ? players[node.player] : say("Start", "Начало")}</span>
      {node.move && node.move !== node.spelling && <span>{node.move} →</span>}
      <b>{node.spelling}</b>
      {node.only && <em>{say("the only move", "единственный ход")}</em>}
      {node.over && <em class="ending">{ending}</em>}
      {node.cut && <em>…</em>}
    </>
  );
}

function Branch(props: BranchProps) {
  const { tree, offspring, players, at } = props;
  const node = tree.nodes[at] as TreeNode;
  const below = offspring[at] ?? [];
  const [open, setOpen] = useState(tree.nodes.length <= MOST_NODES_OPEN || node.ply < PLIES_OPEN);
  const kind = `node ${!node.player ? "" : node.player === tree.winner ? "win" : "loss"}`;
  const label = <NodeLabel node={node} players={players} />;
  return (
    <li>
      {below.length === 0 ? (
        <span class={kind}>{label}</span>
      ) : (
        <button type="button" class={kind} aria-expanded={open} onClick={() => setOpen(!open)}>
          {label}
          <Icon name={open ? "minus" : "plus"} />
        </button>
      )}
      {open && below.length > 0 && (
        <ul>
          {below.map((child) => (
            <Branch key={child} {...props} at={child} />
          ))}
        </ul>
      )}
    </li>
  );
}

export function Tree({ tree, players }: { tree: TreeData; players: Record<Side, string> }) {
  const say = useSay();
  const offspring = useMemo(() => {
    const lists: number[][] = [];
    tree.nodes.forEach(({ parent }, at) => at > 0 && (lists[parent] ??= []).push(at));
    return lists;
  }, [tree]);
  const verdict =
    tree.winner === "draw"
      ? say("A draw.", "Ничья.")
      : say(`${players[tree.winner]} wins.`, `Выигрывает ${players[tree.winner]}.`);
  return (
    <>
      <p>
        <b>{verdict}</b> {say("Plays in this tree:", "Партий в этом дереве:")} {tree.plays}.
      </p>
      <ul class="tree">
        <Branch tree={tree} offspring={offspring} players={players} at={0} />
      </ul>
    </>
  );
}
