/** The whole of a simple result: its progress, its warnings, its document, and the means to save it. */
import { isStale, type Run } from "../engine/use-run";
import { Document } from "./document";
import { Downloads } from "./downloads";
import type { Extension } from "./files";
import { Outcome, Warnings } from "./outcome";

interface ReportProps {
  run: Run;
  /** These two are as for a Document. */
  only?: string;
  class?: string;
  /** These three are as for Downloads. */
  name: string;
  extensions: readonly Extension[];
  print?: boolean;
}

export function Report({ run, only, class: kind, ...saving }: ReportProps) {
  // An old document, even a faded one, would be read as the answer to the new question.
  const html = isStale(run) ? undefined : run.result?.html;
  return (
    <>
      <Outcome run={run}>
        {!isStale(run) && <Warnings run={run} />}
        <Document html={html} only={only} class={kind} />
      </Outcome>
      {run.request && html && <Downloads request={run.request} {...saving} />}
    </>
  );
}
