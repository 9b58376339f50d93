import { useLayoutEffect, useMemo, useState } from "preact/hooks";

/** Has neither a value nor an error until there is an answer. */
export interface Loadable<T> {
  value?: T;
  error?: string;
  /** This is the result of an earlier promise. */
  stale?: boolean;
}

const settled = new WeakMap<Promise<unknown>, Loadable<unknown>>();

/** A promise whose value `usePromise` gives at the first render. */
export function resolved<T>(value: T): Promise<T> {
  const promise = Promise.resolve(value);
  settled.set(promise, { value });
  return promise;
}

/** While a new promise is pending this keeps giving the last result, so panes do not flicker. */
export function usePromise<T>(promise: Promise<T>): Loadable<T> {
  const [last, setLast] = useState<Loadable<T>>({});
  useLayoutEffect(() => {
    let current = true;
    void promise
      .then(
        (value) => ({ value }),
        (error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }),
      )
      .then((result) => {
        settled.set(promise, result);
        if (current) setLast(result);
      });
    return () => {
      current = false;
    };
  }, [promise]);
  return (settled.get(promise) as Loadable<T> | undefined) ?? { ...last, stale: true };
}

/** Runs `task`, and aborts it when another takes its place or the component goes. */
export function useTask<T>(task: (signal: AbortSignal) => Promise<T>): Loadable<T> {
  const { controller, promise } = useMemo(() => {
    const controller = new AbortController();
    return { controller, promise: task(controller.signal) };
  }, [task]);
  useLayoutEffect(() => () => controller.abort(), [controller]);
  return usePromise(promise);
}
