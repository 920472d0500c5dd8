/** A pattern juggled in a corner of another view, with the way to all that is known of it. */
import { command } from "../engine/request";
import { useRun } from "../engine/use-run";
import { visit } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, Row } from "../ui/controls";
import { Document } from "../ui/document";
import { Outcome } from "../ui/outcome";
import { Juggler } from "./juggler";

export function Preview({ pattern, fourHanded = false }: { pattern: string; fourHanded?: boolean }) {
  const say = useSay();
  const run = useRun(command("siteswap", [pattern], { "four-handed": fourHanded }));
  const open = () => visit("pattern", { text: pattern, "four-handed": fourHanded ? "1" : null });
  return (
    <Outcome run={run}>
      <Document html={run.result?.html} only="p.answer" />
      <Juggler html={run.result?.html} />
      <Row>
        <Button label={say("More about it", "Подробнее")} icon="right" onClick={open} />
      </Row>
    </Outcome>
  );
}
