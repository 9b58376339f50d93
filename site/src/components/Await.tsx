import type { ComponentChildren } from "preact";
import type { Loadable } from "../session/use-promise.ts";
import { Notice } from "./Notice.tsx";

interface Props<T> {
  result: Loadable<T>;
  children: (value: T) => ComponentChildren;
}

export function Await<T>({ result: { value, error }, children }: Props<T>) {
  if (value !== undefined) return <>{children(value)}</>;
  if (error === undefined) {
    return (
      <p class="placeholder pending" role="status">
        Reading…
      </p>
    );
  }
  return (
    <div class="page">
      <Notice severity="error" text={error} />
    </div>
  );
}
