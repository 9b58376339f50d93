import type { RefObject } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { CopyButton, DownloadButton, Switch } from "../../components/Button.tsx";
import { LineLink, Link } from "../../components/Links.tsx";
import { Notice } from "../../components/Notice.tsx";
import { Prose } from "../../components/Prose.tsx";
import { LazyTextViewer } from "../../editor/LazyTextViewer.tsx";
import type { Answer } from "../../engine/api.ts";
import { lineRange, type LineRange } from "../../links/link.ts";
import { useLog, useNavigation, useQuery } from "../../session/context.ts";
import { usePromise } from "../../session/use-promise.ts";
import { baseName, formatBytes, formatId } from "../../text/format.ts";
import { indentJson, needsIndenting } from "../../text/indent-json.ts";
import { isGeneratedCode } from "../provenance/place.ts";

interface Props {
  artifact: Answer<"artifact">;
}

interface Hit {
  /** What a search found in the linked line. */
  found?: string | undefined;
  /** Is told where that is, if indenting has moved it. */
  shownLines?: RefObject<LineRange | null>;
}

export function ArtifactDetail({ name, ...hit }: Hit & { name: string }) {
  const { place, moveTo } = useNavigation();
  const result = useQuery({ query: "artifact", name });

  // The link may spell the name as tlparse does, and the list knows only our spelling.
  useEffect(() => {
    if (result.stale || !result.value || result.value.name === name) return;
    moveTo({ ...place, artifact: result.value.name });
  });

  return (
    <Await result={result}>
      {(artifact) => (
        <>
          <Heading artifact={artifact} />
          <Payload key={artifact.name} artifact={artifact} {...hit} />
        </>
      )}
    </Await>
  );
}

function Heading({ artifact }: Props) {
  const { name, description, stage, size, compile, compile_id, file, line, checksum, piece } =
    artifact;
  return (
    <header class="artifact-heading">
      <h1 class="mono">{name}</h1>
      <p class="muted">
        {description && <Prose text={`${description.replace(/\.$/, "")} · `} />}
        <Prose text={`${stage} · ${formatBytes(size)} · `} />
        <LineLink file={file} line={line}>
          line {line} of the log
        </LineLink>
        {compile && (
          <>
            {" · "}
            <Link to={{ view: "compiles", compile }}>compile {formatId(compile_id)}</Link>
          </>
        )}
        {piece && (
          <>
            {" · "}
            <Link to={{ view: "pieces", item: piece.id }}>{piece.title}</Link>
          </>
        )}
      </p>
      {checksum === "wrong" && (
        <Notice
          severity="warning"
          text="Wrong checksum: this text was cut off or changed after PyTorch wrote it."
        />
      )}
    </header>
  );
}

function Payload({ artifact, ...hit }: Props & Hit) {
  const { engine } = useLog();
  const { name } = artifact;
  const payload = usePromise(
    useMemo(() => engine.query({ query: "payload", name }), [engine, name]),
  );
  return (
    <Await result={payload}>{(bytes) => <Text artifact={artifact} bytes={bytes} {...hit} />}</Await>
  );
}

/** Copy and Download always give the payload as written, however it is shown. */
function Text(props: Props & Hit & { bytes: Uint8Array<ArrayBuffer> }) {
  const { artifact, bytes, found, shownLines } = props;
  const { name, kind, language, is_graph } = artifact;
  const { place, moveTo } = useNavigation();
  const indentable = language === "json" && needsIndenting(bytes);
  const wantsIndent = indentable && place.item !== "raw";
  const text = useMemo(
    () => (wantsIndent ? indentJson(new TextDecoder().decode(bytes)) : null),
    [bytes, wantsIndent],
  );
  // Indenting may break up the very phrase that was found.
  const indented = text?.includes(found ?? "") ?? false;
  const shown = useMemo(
    () => (indented && text ? new TextEncoder().encode(text) : bytes),
    [bytes, indented, text],
  );
  const moved = useMemo(() => {
    const before = indented && found ? text?.slice(0, text.indexOf(found)) : undefined;
    return before === undefined ? null : lineRange(before.split("\n").length);
  }, [indented, found, text]);
  useEffect(() => {
    if (shownLines) shownLines.current = moved;
  });

  return (
    <LazyTextViewer
      label={name}
      bytes={shown}
      language={language}
      lines={moved ?? place.lines}
      found={found}
      onLines={(lines) => moveTo({ ...place, lines })}
    >
      {is_graph && (
        <Link class="button" to={{ view: "graphs", artifact: name, lines: place.lines }}>
          Draw
        </Link>
      )}
      {isGeneratedCode(kind) && (
        <Link class="button" to={{ view: "provenance", artifact: name }}>
          Provenance
        </Link>
      )}
      {indentable && (
        <Switch
          on={indented}
          sets={{ item: wantsIndent ? "raw" : undefined, lines: found ? place.lines : undefined }}
        >
          Indent
        </Switch>
      )}
      <CopyButton label="Copy" text={() => new TextDecoder().decode(bytes)} />
      <DownloadButton name={baseName(name)} bytes={() => bytes} />
    </LazyTextViewer>
  );
}
