/** The containers that views are built from. */
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { entries, type ChoiceProps } from "./controls";
import { Icon } from "./icons";

interface CardProps {
  title?: string;
  tools?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

export function Card({ title, tools, class: kind = "", children }: CardProps) {
  return (
    <section class={`card ${kind}`}>
      {title && (
        <div class="card-head">
          <h2>{title}</h2>
          {tools}
        </div>
      )}
      {children}
    </section>
  );
}

interface MoreProps {
  title: string;
  /** How many of the fields inside are filled in. While it is folded, that is the only sign of them. */
  inUse?: number;
  children: ComponentChildren;
}

/** What most people do not need, folded away. */
export function More({ title, inUse = 0, children }: MoreProps) {
  return (
    <details class="more">
      <summary>
        {title} {inUse > 0 && `(${inUse})`}
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}

interface NoticeProps {
  kind: "error" | "warning" | "success";
  children: ComponentChildren;
}

export function Notice({ kind, children }: NoticeProps) {
  return (
    <div class={`notice ${kind}`} role={kind === "error" ? "alert" : "status"}>
      <Icon name={kind === "success" ? "check" : "warning"} />
      <div>{children}</div>
    </div>
  );
}

type TabsProps<Tab extends string> = ChoiceProps<Tab> & { children: ComponentChildren };

/** A card with tabs; `children` is the panel of the chosen one. */
export function Tabs<Tab extends string>({ label, field, titles, children }: TabsProps<Tab>) {
  const id = useId();
  const tabs = entries(titles);

  const onKeyDown = (event: KeyboardEvent, at: number) => {
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    const tab = target === undefined ? undefined : tabs.at(target % tabs.length)?.[0];
    if (tab === undefined) return;
    event.preventDefault();
    field.set(tab);
    document.getElementById(`${id}-${tab}`)?.focus();
  };

  return (
    <section class="card tabs">
      <h2 class="unseen">{label}</h2>
      <div role="tablist" aria-label={label}>
        {tabs.map(([tab, title], at) => (
          <button
            key={tab}
            id={`${id}-${tab}`}
            type="button"
            role="tab"
            aria-selected={tab === field.value}
            aria-controls={id}
            tabIndex={tab === field.value ? 0 : -1}
            onClick={() => field.set(tab)}
            onKeyDown={(event) => onKeyDown(event, at)}
          >
            {title}
          </button>
        ))}
      </div>
      <div id={id} class="stack" role="tabpanel" aria-labelledby={`${id}-${field.value}`}>
        {children}
      </div>
    </section>
  );
}
