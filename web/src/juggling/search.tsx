/** Lists or counts the patterns that pass the filters, and juggles the chosen one. */
import { useMemo } from "preact/hooks";
import { Status, type Request } from "../engine/protocol";
import { command, extend } from "../engine/request";
import { useRun, type Result } from "../engine/use-run";
import { useChoice, useResetting, useText } from "../state/address";
import { useLanguage, useSay } from "../state/preferences";
import { Row, Segments } from "../ui/controls";
import { Document } from "../ui/document";
import { Downloads, TABLE } from "../ui/downloads";
import { Card } from "../ui/layout";
import { LongList } from "../ui/long-list";
import { OptionLabels } from "../ui/option-labels";
import { Faded, Outcome, Warnings } from "../ui/outcome";
import { ArgumentField } from "../ui/text-field";
import { FILTER_LABELS, Filters, useFilters } from "./filters";
import { Listing } from "./listing";
import { Preview } from "./preview";

const MOST_LISTED = 1_000_000;

function Results({ result, search }: { result: Result<unknown>; search: Request }) {
  const say = useSay();
  const language = useLanguage();
  const listing = useMemo(() => new Listing(result.output), [result]);
  const row = useText("row");
  const fourHanded = useFilters()["four-handed"] === true;
  const { count } = listing;
  const chosen = Math.max(Math.min(parseInt(row.value) || 0, count - 1), 0);
  const number = count.toLocaleString(language);
  const title =
    count < MOST_LISTED
      ? say(`Patterns found: ${number}`, `Найдено трюков: ${number}`)
      : say(`The first ${number}`, `Первые ${number}`);

  const line = (index: number) => {
    const { wayIn, pattern, wayOut } = listing.at(index);
    return (
      <>
        <small>{index + 1}</small> <span>{wayIn}</span> <b>{pattern}</b> <span>{wayOut}</span>
      </>
    );
  };

  if (count === 0) return <Card title={title} />;
  return (
    <div class="columns">
      <Card title={title}>
        <LongList
          label={title}
          count={count}
          row={line}
          chosen={chosen}
          onChoose={(index) => row.set(String(index))}
        />
        <p class="aside">
          {say(
            "Grey throws lead in from the ground state, and back.",
            "Серым даны вход из основного состояния и выход в него.",
          )}
        </p>
        <Downloads request={search} name="patterns" extensions={["txt", ...TABLE, "json"]} />
      </Card>
      <Card class="preview">
        <Preview pattern={listing.at(chosen).pattern} fourHanded={fourHanded} />
      </Card>
    </div>
  );
}

export function SearchView() {
  const say = useSay();
  const balls = useResetting(useText("balls", "3"), "row");
  const height = useResetting(useText("height", "7"), "row");
  const period = useResetting(useText("period", "3-5"), "row");
  const task = useChoice("task", ["list", "count"]);
  const filters = useFilters();
  const search = command("patterns", [balls.value, height.value, period.value], filters);

  const listed = task.value === "list";
  const limit = filters.random ? undefined : String(MOST_LISTED);
  const list = useRun(listed ? extend(search, { format: "csv", limit }) : null, "bytes");
  const count = useRun(listed ? null : extend(search, { "by-period": true }));
  // A listing comes without JSON, so the place of an error takes a second run, which fails at once too.
  const refusal = useRun(
    list.result?.status === Status.badInput ? extend(search, { limit: "1" }) : null,
    "data",
  );
  const run = listed ? list : count;
  const checked = listed ? refusal : count;
  const tasks = { list: say("List", "Список"), count: say("Count", "Подсчёт") };

  return (
    <>
      <Card>
        <Row>
          <ArgumentField label={say("Balls", "Мячей")} field={balls} run={checked} />
          <ArgumentField label={say("Highest throw", "Высота")} field={height} run={checked} />
          <ArgumentField label={say("Period", "Период")} field={period} run={checked} />
          <Segments label={say("What to do", "Что сделать")} field={task} titles={tasks} />
        </Row>
        <Filters run={checked} />
        <OptionLabels.Provider value={FILTER_LABELS}>
          <Outcome run={refusal.request ? refusal : run}>
            <Warnings run={run} />
            <Document html={count.result?.html} />
          </Outcome>
        </OptionLabels.Provider>
      </Card>
      {list.result?.status === Status.done && (
        <Faded run={list}>
          <Results key={JSON.stringify(list.result.request)} result={list.result} search={search} />
        </Faded>
      )}
    </>
  );
}
