import { useEffect, useRef, useState } from "preact/hooks";
import { type Source, toFailure } from "../engine/protocol.ts";
import { useLog, useNavigation } from "../session/context.ts";
import { useDropClaim } from "../session/drop-claim.ts";
import { pickFiles } from "../session/files.ts";
import { canRecall, keptAs, recall } from "../session/kept.ts";
import { openFiles } from "../session/session.ts";
import { useStore } from "../store.ts";
import { Button } from "./Button.tsx";
import { Notice } from "./Notice.tsx";

/** Whether the log that the link compares with has been read. */
export function useHasSecondLog(): boolean {
  const secondLog = useStore(useLog().secondLog);
  const { against } = useNavigation().place;
  // Earlier links give its name.
  return secondLog !== null && (secondLog.fingerprint === against || secondLog.name === against);
}

/** Reads a second log, chosen or dropped. `hint` says which to choose. */
export function SecondLog({ hint }: { hint: string }) {
  const log = useLog();
  const { place, goTo } = useNavigation();
  const secondLog = useStore(log.secondLog);
  const active = useHasSecondLog();
  const [reading, setReading] = useState(false);
  const [error, setError] = useState<string>();

  async function read(listing: Source[] | Promise<Source[]>, go = goTo) {
    const sources = await listing;
    if (sources.length === 0) return;
    setError(undefined);
    setReading(true);
    try {
      go({ ...place, against: await log.readSecondLog(sources) });
    } catch (thrown) {
      setError(toFailure(thrown).message);
    }
    setReading(false);
  }
  useDropClaim(active ? "Drop to open." : "Drop a log to compare with.", active ? openFiles : read);

  const isAwaited = place.against !== undefined && !active;
  const kept = isAwaited && canRecall(place.against) ? place.against : undefined;
  const readKept = useRef(read);
  readKept.current = read;
  // The link is left as it is, since the reader may have gone on by then.
  useEffect(() => void (kept && readKept.current(recall(kept), () => undefined)), [kept]);

  return (
    <>
      {isAwaited && !reading && (
        <Notice
          severity="info"
          text={`This link compares with the log \`${keptAs(place.against)?.names[0] ?? place.against ?? ""}\`. Choose that log to see the same.`}
        />
      )}
      <div class="inline">
        <Button disabled={reading} onClick={() => void read(pickFiles("files"))}>
          Compare with another log
        </Button>
        {active && <Button onClick={() => goTo({ view: place.view })}>Stop comparing</Button>}
        <p class="muted" role="status">
          {reading && "Reading…"}
          {!reading && !active && hint}
          {!reading && active && (
            <>
              Compared with <span class="mono">{secondLog?.name}</span>
            </>
          )}
        </p>
      </div>
      {error && <Notice severity="error" text={error} />}
    </>
  );
}
