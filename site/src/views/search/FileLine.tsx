import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { CopyButton } from "../../components/Button.tsx";
import { LineLink, Link } from "../../components/Links.tsx";
import { Page } from "../../components/Page.tsx";
import { RecordText } from "../../components/RecordText.tsx";
import type { FileSpan, FoundLine } from "../../engine/api.ts";
import { useLog, useNavigation } from "../../session/context.ts";
import { consoleFiles } from "../../session/facets.ts";
import { usePromise } from "../../session/use-promise.ts";
import { baseName, formatCount } from "../../text/format.ts";

/** A result that is in no artifact, whole. */
export function FileLine({ found, span }: { found: FoundLine; span: FileSpan }) {
  const { name, line, compile } = found;
  const { engine, summary } = useLog();
  const { place } = useNavigation();
  const { process } = place;
  const result = usePromise(
    useMemo(async () => {
      const bytes = await engine.query({ query: "file_text", process, ...span });
      return new TextDecoder().decode(bytes).replace(/^\t|\n$/g, "");
    }, [engine, process, span]),
  );
  return (
    <Await result={result}>
      {(text) => (
        <Page>
          <h1>
            Line {formatCount(line)} of {baseName(name)}
          </h1>
          <p class="links">
            <CopyButton label="Copy" text={() => text} />
            {compile && <Link to={{ view: "compiles", compile }}>Compile {compile}</Link>}
            {consoleFiles(summary).includes(name) && (
              <LineLink file={name} line={line}>
                Show it in the log
              </LineLink>
            )}
          </p>
          <RecordText text={text} found={found.parts?.[1]} />
        </Page>
      )}
    </Await>
  );
}
