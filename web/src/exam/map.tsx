/** The strip or map of positions, beside the reasons for the chosen one. */
import { useEffect, useState } from "preact/hooks";
import { Status, type Request } from "../engine/protocol";
import { extend } from "../engine/request";
import { useRun } from "../engine/use-run";
import { useFlag } from "../state/address";
import { useSay } from "../state/preferences";
import { Button, Row, Toggle } from "../ui/controls";
import { Document, having, part } from "../ui/document";
import { Downloads, PICTURE, TABLE } from "../ui/downloads";
import { Outcome, Warnings } from "../ui/outcome";
import { Picker } from "../ui/picker";
import { PositionField, type PanelProps } from "./panel";

/** Of a large map only the part round a position is drawn. It moves when a position outside it is chosen. */
function useMap(problem: Request, position: string | undefined) {
  const [around, setAround] = useState(position);
  const run = useRun(extend(problem, { table: true, around }), "fragment");
  const missing = run.state === "done" && !run.result?.html.includes(`data-position="${position}"`);
  useEffect(() => {
    if (missing && position) setAround(position);
  }, [missing, position]);
  return { run, centre: () => setAround(position), isCentred: around === position };
}

export function MapPanel(props: PanelProps) {
  const say = useSay();
  const { problem, position } = props;
  // A strip is narrow enough to fit a phone; a map is not.
  const fitted = useFlag("fit", !props.starts[0]?.includes(","));
  const why = useRun<{ why: { position: number[] }[] }>(
    position.value.trim() ? extend(problem, { why: position.value }) : null,
  );
  const chosen = why.result?.data.why?.[0]?.position.join(", ");
  const map = useMap(problem, chosen ?? props.starts[0]);
  const isPartial = map.run.result?.status === Status.done && map.run.result.messages.length > 0;
  const isDrawn = (props.starts[0] ?? "").split(",").length <= 2;
  const isTooLong = !isDrawn && map.run.result?.mishap === "too large";
  return (
    <>
      <div class="columns">
        <div class="stack">
          <div class="row spread screen-only">
            <p class="aside">
              {isDrawn
                ? say("Click a position, or use the arrow keys.", "Нажмите на позицию или ходите стрелками.")
                : say(
                    "Positions of more than two numbers have no map. Type one to see its moves, or download the table of them all.",
                    "Для позиций из трёх и более чисел карты нет. Введите позицию, чтобы увидеть её ходы, или скачайте таблицу всех позиций.",
                  )}
            </p>
            {isDrawn && <Toggle label={say("Fit the width", "По ширине")} field={fitted} />}
          </div>
          <Outcome run={isTooLong ? { ...map.run, result: undefined } : map.run}>
            <Picker
              html={map.run.result?.html}
              only={`${part("table")} > :is(figure, .table)`}
              fitted={fitted.value}
              cells="[data-position]"
              chosen={having({ position: chosen ?? "" })}
              onPick={(cell) => position.set(cell.position ?? "")}
            />
            <Warnings run={map.run} />
            {isPartial && (
              <Row>
                <Button
                  label={say("Centre on this position", "Показать вокруг этой позиции")}
                  disabled={map.isCentred}
                  onClick={map.centre}
                />
              </Row>
            )}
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
      <Document class="aside" html={map.run.result?.html} only={`figcaption, ${part("table")} > p`} />
      <Downloads
        request={extend(problem, { table: true })}
        name="positions"
        extensions={[...(isDrawn ? PICTURE : []), ...TABLE, "html", "json"]}
        print
      />
    </>
  );
}
