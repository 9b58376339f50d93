import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Button, DownloadButton } from "../../components/Button.tsx";
import { Icon } from "../../components/Icon.tsx";
import { useNavigation } from "../../session/context.ts";
import { usePromise } from "../../session/use-promise.ts";
import { formatBytes, formatCount } from "../../text/format.ts";

/** Wrapping more than this would hold the page up. */
const SHOWN_BYTES = 50_000;

interface Props {
  line: number;
  /** Called again only when it is a new function. */
  read: () => Promise<Uint8Array<ArrayBuffer>>;
}

/** The linked line as it was written, wrapped. */
export function LineDetail({ line, read }: Props) {
  const { place, moveTo } = useNavigation();
  const result = usePromise(useMemo(() => read(), [read]));
  return (
    <section class="log-detail" aria-label={`Line ${formatCount(line)} in full`}>
      <Await result={result}>
        {(bytes) => (
          <>
            <pre class="grow" tabIndex={0}>
              {bytes.length === 0
                ? `Line ${formatCount(line)} is not among the lines that are listed.`
                : new TextDecoder().decode(bytes.subarray(0, SHOWN_BYTES))}
            </pre>
            {bytes.length > SHOWN_BYTES && (
              <DownloadButton
                label={`All ${formatBytes(bytes.length)}`}
                name={`line-${line}.txt`}
                bytes={() => bytes}
              />
            )}
          </>
        )}
      </Await>
      <Button class="square" onClick={() => moveTo({ ...place, lines: undefined })}>
        <Icon name="cross" label="Close" />
      </Button>
    </section>
  );
}
