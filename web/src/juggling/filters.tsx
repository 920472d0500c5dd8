/** The options of `patterns` as a form. Each field is named as its option is. */
import type { Options } from "../engine/request";
import type { Run } from "../engine/use-run";
import { useFlag, useText, useViewFields } from "../state/address";
import { useSay, type Words } from "../state/preferences";
import { Row, Toggle } from "../ui/controls";
import { More } from "../ui/layout";
import { ArgumentField } from "../ui/text-field";

interface Filter {
  option: string;
  label: Words;
  /** Present for an option that takes a value: an example of one. */
  placeholder?: string;
}

const COMMON: Filter[] = [
  { option: "multiplex", label: ["Multiplex", "Мультиплекс"], placeholder: "1" },
  { option: "jugglers", label: ["Jugglers", "Жонглёров"], placeholder: "1" },
  { option: "require", label: ["With throws", "С бросками"], placeholder: "" },
  { option: "forbid", label: ["Without throws", "Без бросков"], placeholder: "" },
  { option: "sync", label: ["Synchronous", "Синхронные"] },
  { option: "prime", label: ["Prime", "Простые"] },
  { option: "ground", label: ["Ground state", "Основные"] },
  { option: "excited", label: ["Excited", "Возбуждённые"] },
];

const RARE: Filter[] = [
  { option: "include", label: ["Matches regex", "Есть по шаблону"], placeholder: "" },
  { option: "exclude", label: ["Avoids regex", "Нет по шаблону"], placeholder: "" },
  { option: "through", label: ["Through state", "Через состояние"], placeholder: "" },
  { option: "partner", label: ["Partner throws", "Броски партнёра"], placeholder: "" },
  { option: "random", label: ["How many at random", "Сколько случайных"], placeholder: "" },
  { option: "seed", label: ["Seed", "Номер выборки"], placeholder: "1" },
  { option: "all", label: ["Start may recur", "С повтором начала"] },
  { option: "rotations", label: ["Every rotation", "Все сдвиги"] },
  { option: "superprime", label: ["Superprime", "Суперпростые"] },
  { option: "longest", label: ["Longest primes", "Самые длинные простые"] },
  { option: "true-multiplex", label: ["True multiplexes", "Мультиплексы без удержания"] },
  { option: "squeezes", label: ["Allow squeezes", "Ловить несколько сразу"] },
  { option: "no-clusters", label: ["No clusters", "Без равных бросков вместе"] },
  { option: "four-handed", label: ["Four-handed", "В четыре руки"] },
  { option: "connected", label: ["Connected passing", "Связный пассинг"] },
  { option: "symmetric", label: ["Symmetric passing", "Симметричный пассинг"] },
  { option: "permutations", label: ["Jugglers in every order", "С перестановкой жонглёров"] },
];

export const FILTER_LABELS = Object.fromEntries(
  [...COMMON, ...RARE].map(({ option, label }) => [option, label]),
);

export function useFilters(): Options {
  const field = useViewFields();
  const values = [...COMMON, ...RARE].map(({ option, placeholder }) => [
    option,
    placeholder === undefined ? field(option) === "1" : field(option),
  ]);
  return Object.fromEntries(values) as Options;
}

function FilterField({ filter: { option, label, placeholder }, run }: { filter: Filter; run: Run }) {
  const title = useSay()(...label);
  const text = useText(option);
  const flag = useFlag(option);
  if (placeholder === undefined) return <Toggle label={title} field={flag} />;
  return <ArgumentField look="line" label={title} field={text} placeholder={placeholder} run={run} />;
}

function FilterRows({ filters, run }: { filters: Filter[]; run: Run }) {
  const fields = (withValue: boolean) =>
    filters
      .filter(({ placeholder }) => (placeholder !== undefined) === withValue)
      .map((filter) => <FilterField key={filter.option} filter={filter} run={run} />);
  return (
    <>
      <Row>{fields(true)}</Row>
      <div>{fields(false)}</div>
    </>
  );
}

export function Filters({ run }: { run: Run }) {
  const say = useSay();
  const options = useFilters();
  const inUse = RARE.filter(({ option }) => options[option]).length;
  return (
    <div class="stack filters">
      <FilterRows filters={COMMON} run={run} />
      <More title={say("More filters", "Ещё фильтры")} inUse={inUse}>
        <FilterRows filters={RARE} run={run} />
      </More>
    </div>
  );
}
