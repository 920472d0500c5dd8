/** The Worker's entry: one job in, its progress and its reply out. */
import { runWithGraphviz } from "./graphviz";
import { mishapReply, type FromWorker, type ToWorker } from "./protocol";

function post(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

onmessage = async ({ data: order }: MessageEvent<ToWorker>) => {
  try {
    const reply = await runWithGraphviz(order, post);
    post({ reply }, [reply.output.buffer]);
  } catch (error) {
    console.error(error);
    post({ reply: mishapReply("crashed") });
  }
};
