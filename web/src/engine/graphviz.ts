/** Graphviz takes longer to start than most commands to finish, so it starts when first needed. */
import type { Graphviz } from "@hpcc-js/wasm-graphviz";
import { runCommand, type Services } from "./library";
import type { Reply, ToWorker } from "./protocol";

class NotLoaded extends Error {}

let graphviz: Graphviz | undefined;

function layout(dot: string): string {
  if (!graphviz) throw new NotLoaded();
  return graphviz.layout(dot, "svg");
}

/** The library cannot wait inside a callback, so the first run that draws a graph starts again. */
export async function runWithGraphviz(order: ToWorker, tell: Services["tell"]): Promise<Reply> {
  try {
    return await runCommand(order, { tell, layout });
  } catch (error) {
    if (!(error instanceof NotLoaded)) throw error;
  }
  graphviz = await (await import("@hpcc-js/wasm-graphviz")).Graphviz.load();
  return runCommand(order, { tell, layout });
}
