import { useState } from "preact/hooks";
import { Notice } from "../../components/Notice.tsx";
import { toFailure } from "../../engine/protocol.ts";
import { useLog, useNavigation } from "../../session/context.ts";
import { pickFiles } from "../../session/files.ts";

/** Reads a second log, for the misses to be explained against. */
export function Comparison({ active }: { active: boolean }) {
  const log = useLog();
  const { place, goTo } = useNavigation();
  const [reading, setReading] = useState(false);
  const [error, setError] = useState<string>();

  async function compare() {
    const sources = await pickFiles("files");
    if (sources.length === 0) return;
    setError(undefined);
    setReading(true);
    try {
      goTo({ ...place, against: await log.readSecondLog(sources) });
    } catch (thrown) {
      setError(toFailure(thrown).message);
    }
    setReading(false);
  }

  return (
    <>
      {place.against && !active && (
        <Notice
          severity="info"
          text={`This link compares with \`${place.against}\`. Choose that log to see the same.`}
        />
      )}
      <div class="inline">
        <button type="button" class="button" disabled={reading} onClick={() => void compare()}>
          Compare with another log
        </button>
        {active && (
          <button
            type="button"
            class="button"
            onClick={() => goTo({ ...place, against: undefined })}
          >
            Stop comparing
          </button>
        )}
        <p class="muted" role="status">
          {reading && "Reading…"}
          {!reading && !active && "Choose the run that should have filled the cache."}
          {!reading && active && (
            <>
              Compared with <span class="mono">{place.against}</span>
            </>
          )}
        </p>
      </div>
      {error && <Notice severity="error" text={error} />}
    </>
  );
}
