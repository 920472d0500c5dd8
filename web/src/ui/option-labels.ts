/** The library's messages name the program's options. Here they come to name a view's controls instead. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { useSay, type Words } from "../state/preferences";

/** The label of the control that stands for each option. */
export const OptionLabels = createContext<Record<string, Words | undefined>>({});

/** A button gives more time, so the closing advice on that is dropped. */
const TIME_ADVICE = /[.;] [^.;]*--time[^.;]*\.$/;

export function useInPageWords(): (message: string) => string {
  const say = useSay();
  const labels = useContext(OptionLabels);
  return (message) =>
    message
      .replace(TIME_ADVICE, ".")
      .replace(/--([a-z][a-z-]*)( \d+)?/g, (typed, option: string, value?: string) => {
        const label = Object.hasOwn(labels, option) ? labels[option] : undefined;
        return label ? say(`“${label[0]}${value ?? ""}”`, `«${label[1]}${value ?? ""}»`) : typed;
      });
}
