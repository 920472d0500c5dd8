/** The Worker's entry: one job in, its progress and its reply out. */
import { runWithGraphviz } from "./graphviz";
import { mishapReply, type FromWorker, type ToWorker } from "./protocol";

function post(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

onmessage = async ({ data: { module, job } }: MessageEvent<ToWorker>) => {
  try {
    const reply = await runWithGraphviz(module, job, (progress) => post({ progress }));
    post({ reply }, [reply.output.buffer]);
  } catch (error) {
    console.error(error);
    post({ reply: mishapReply("crashed") });
  }
};
