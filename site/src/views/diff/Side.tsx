import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { LogContext, useLogContext } from "../../session/context.ts";
import { useSides } from "./sides.ts";

/** What is inside is of one side of the comparison, and so are its links and its queries. */
export function Side({ isEarlier, children }: { isEarlier: boolean; children: ComponentChildren }) {
  const context = useLogContext();
  const { against, swap = false } = useSides().sides;
  const value = useMemo(() => {
    if (isEarlier === swap) return context;
    const { log, link } = context;
    const other = against ? log.secondLog.value?.fingerprint : undefined;
    return { ...context, link: { ...link, process: link.base }, other };
  }, [context, isEarlier, against, swap]);
  return <LogContext.Provider value={value}>{children}</LogContext.Provider>;
}
