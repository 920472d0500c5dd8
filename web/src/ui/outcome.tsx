/** Shows how a run is going, why it failed, and the document that it gave. */
import type { ComponentChildren } from "preact";
import { Status, type Request } from "../engine/protocol";
import { commandLine } from "../engine/request";
import { isStale, type Result, type Run } from "../engine/use-run";
import { useSay } from "../state/preferences";
import { Button, CopyButton } from "./controls";
import { Excerpt } from "./excerpt";
import { Notice } from "./layout";
import { useInPageWords } from "./option-labels";

function Working({ run }: { run: Run }) {
  const say = useSay();
  if (!run.progress) return null;
  const { stage, share } = run.progress;
  const label = stage || say("Working…", "Считаем…");
  return (
    <div class="progress">
      <span role="status">{label}</span>
      <progress key={share < 0} aria-label={label} {...(share >= 0 && { value: share })} />
      <Button label={say("Cancel", "Отменить")} onClick={run.cancel} />
    </div>
  );
}

function ForTheProgram({ request }: { request: Request }) {
  const say = useSay();
  const line = commandLine(request);
  const file = Object.keys(request.files ?? {}).join(", ");
  return (
    <>
      <p>
        {say(
          "The program jocus can take on more than a browser. The same request for it",
          "Программе jocus по силам больше, чем браузеру. Тот же запрос для неё",
        )}
        {file && say(`, with your text saved as ${file}`, `; свой текст сохраните как ${file}`)}:
      </p>
      <pre>{line}</pre>
      <CopyButton label={say("Copy the command", "Скопировать команду")} icon="copy" text={() => line} />
    </>
  );
}

function Failure({ result, run }: { result: Result<unknown>; run: Run }) {
  const say = useSay();
  const inPageWords = useInPageWords();
  const mishaps = {
    "too large": say("The result is too large for a browser.", "Результат слишком велик для браузера."),
    crashed: say(
      "The browser ran out of memory, or could not finish the work. What you typed is kept.",
      "Браузеру не хватило памяти, или он не смог закончить работу. Введённое сохранено.",
    ),
  };
  // Where the JSON has warnings and no error, the last message is one of them.
  const lastMessage =
    result.status >= Status.badInput && !result.data.warnings ? result.messages.at(-1) : undefined;
  const words = result.mishap ? mishaps[result.mishap] : (result.data.error ?? lastMessage);
  if (!words) return null;
  // The message of a limit that can be raised names its option. Any other would stop the program too.
  const lacks = (option: string) => result.status === Status.limit && words.includes(`--${option}`);
  return (
    <Notice kind={lacks("time") ? "warning" : "error"}>
      <p>{inPageWords(words)}</p>
      <Excerpt request={result.request} place={result.data.error_place} />
      {lacks("time") && run.unhurry && (
        <Button label={say("Allow more time", "Считать дольше")} icon="play" onClick={run.unhurry} />
      )}
      {(result.mishap || lacks("memory")) && <ForTheProgram request={result.request} />}
      {result.mishap === "crashed" && (
        <Button label={say("Try again", "Повторить")} icon="again" onClick={run.again} />
      )}
    </Notice>
  );
}

/** The progress bar of long work, or what stopped it. */
export function RunStatus({ run }: { run: Run }) {
  const say = useSay();
  if (run.state === "cancelled") {
    return (
      <Notice kind="warning">
        <p>{say("Cancelled.", "Отменено.")}</p>
        <Button label={say("Start again", "Запустить снова")} icon="again" onClick={run.again} />
        {run.request && <ForTheProgram request={run.request} />}
      </Notice>
    );
  }
  if (run.progress) return <Working run={run} />;
  return run.result ? <Failure result={run.result} run={run} /> : null;
}

interface FrameProps {
  run: Run;
  children?: ComponentChildren;
}

/** Frames what a run gave. An outdated result fades, and takes no clicks. */
export function Faded({ run, children }: FrameProps) {
  const stale = isStale(run);
  return (
    <div class={stale ? "stack stale" : "stack"} inert={stale} aria-busy={run.state === "running"}>
      {children}
    </div>
  );
}

export function Outcome({ run, children }: FrameProps) {
  return (
    <>
      <RunStatus run={run} />
      <Faded run={run}>{children}</Faded>
    </>
  );
}

/** A message, as the program prints it, begins with "Warning: ". */
function withoutLabel(message: string): string {
  return message.replace(/^\p{L}+: /u, "");
}

/** A warning that ends in one of the errors `told` is left out. */
export function Warnings({ run: { result }, told = [] }: { run: Run; told?: string[] }) {
  const inPageWords = useInPageWords();
  // Without JSON there are only the messages, and those of a run that succeeded are warnings.
  const warnings =
    result?.data.warnings ?? (result?.status === Status.done ? result.messages.map(withoutLabel) : []);
  return (
    <>
      {warnings
        .filter((warning) => !told.some((error) => warning.endsWith(error)))
        .map((warning, at) => (
          <Notice key={at} kind="warning">
            {inPageWords(warning)}
          </Notice>
        ))}
    </>
  );
}
