// What a view knows of the page around it: the log, and the place in it.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Answer, Query, Request } from "../engine/api.ts";
import { pushLink, replaceLink } from "../links/history.ts";
import { fragmentFromLink, type Link, type Place } from "../links/link.ts";
import type { Log } from "./log.ts";
import { type Loadable, usePromise } from "./use-promise.ts";

interface Context {
  log: Log;
  /** It has names. Until it is resolved, some of its positions are still being looked up. */
  link: Link;
  isResolved: boolean;
  /** The second log's fingerprint, where links and queries are of that log. */
  other?: string | undefined;
}

export const LogContext = createContext<Context | null>(null);

export function useLogContext() {
  const context = useContext(LogContext);
  if (!context) throw new Error("Views are only rendered while a log is open.");
  return context;
}

export function useLog(): Log {
  return useLogContext().log;
}

export function useIsResolved(): boolean {
  return useLogContext().isResolved;
}

export interface Navigation {
  place: Place;
  /** These three take a whole place; only the log and the selected process carry over. */
  hrefTo: (place: Place) => string;
  goTo: (place: Place) => void;
  /** Like `goTo`, without adding to the history. */
  moveTo: (place: Place) => void;
}

export function useNavigation(): Navigation {
  const { log, link, other } = useLogContext();
  function linkTo(place: Place): Link {
    const whole = { process: link.process, ...place, ...log.origin };
    return other
      ? { ...log.names.ticketed(whole), urls: [], log: other }
      : log.names.hide(whole).place;
  }
  return {
    place: link,
    hrefTo: (place) => fragmentFromLink(linkTo(place)),
    goTo: (place) => pushLink(linkTo(place)),
    moveTo: (place) => replaceLink(linkTo(place)),
  };
}

/** Asks the core, about the selected process. */
export function useQuery<Q extends Query>(request: Request<Q>): Loadable<Answer<Q>> {
  const { log, link, other } = useLogContext();
  const { process } = link;
  const scope = other ? { against: true, swap: true, base: { process } } : { process };
  return usePromise(log.query<Q>({ ...scope, ...request }));
}
