/** The whole of a simple result: its progress, its warnings, its document, and the means to save it. */
import type { Run } from "../engine/use-run";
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
  return (
    <>
      <Outcome run={run}>
        <Warnings run={run} />
        <Document html={run.result?.html} only={only} class={kind} />
      </Outcome>
      {run.request && run.result?.html && <Downloads request={run.request} {...saving} />}
    </>
  );
}
