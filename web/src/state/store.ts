/** A value outside the component tree that components can watch. */
import { useLayoutEffect, useState } from "preact/hooks";

export class Store<Value> {
  private readonly listeners = new Set<() => void>();

  constructor(private current: Value) {}

  get value(): Value {
    return this.current;
  }

  set(value: Value): void {
    this.current = value;
    this.listeners.forEach((listener) => listener());
  }

  /** Returns the function that stops listening. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

/** Renders the component again whenever the part that `select` picks changes. */
export function useStore<Value, Part>(store: Store<Value>, select: (value: Value) => Part): Part {
  const part = select(store.value);
  const [, refresh] = useState({});
  useLayoutEffect(() => {
    const check = () => {
      if (!Object.is(select(store.value), part)) refresh({});
    };
    check();
    return store.listen(check);
  });
  return part;
}
