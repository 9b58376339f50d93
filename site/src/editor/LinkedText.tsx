import "./LinkedText.css";
import "./TextViewer.css";
import { useCallback, useLayoutEffect } from "preact/hooks";
import { Await } from "../components/Await.tsx";
import { Link } from "../components/Links.tsx";
import { lineRange } from "../links/link.ts";
import { useLog } from "../session/context.ts";
import { useTask } from "../session/use-promise.ts";
import { baseName } from "../text/format.ts";
import { decodeDocument, type TextDocument } from "./document.ts";
import type { Language } from "./languages.ts";
import { useEditor } from "./use-editor.ts";

interface Props {
  title: string;
  artifact: string;
  language: Language;
  /** The lines that can be chosen, and those that are lit. Both ascend. */
  linked: number[];
  marked: number[];
  /** The one of those that the reader chose. */
  chosen?: number | undefined;
  onLine: (line: number) => void;
}

/** An artifact in a pane, whose lines are tied to something beside it. */
export function LinkedText(props: Props) {
  const { title, artifact, marked } = props;
  const { engine } = useLog();
  const decoded = useTask(
    useCallback(
      async (signal) =>
        decodeDocument(await engine.query({ query: "payload", name: artifact }), signal),
      [engine, artifact],
    ),
  );
  const [first] = marked;
  const lines = first === undefined ? undefined : lineRange(first);
  return (
    <section class="linked-text column" aria-label={title}>
      <header class="pane-heading">
        <h2>{title}</h2>
        <Link class="mono clip" to={{ view: "artifacts", artifact, lines }}>
          {baseName(artifact)}
        </Link>
      </header>
      <Await result={decoded.stale ? {} : decoded}>
        {(document: TextDocument) => <Lines {...props} document={document} />}
      </Await>
    </section>
  );
}

function Lines(props: Props & { document: TextDocument }) {
  const { title, document, language, linked, marked, chosen, onLine } = props;
  function choose(line: number) {
    if (linked.includes(line)) onLine(line);
  }
  const clicks = { onLineClick: choose, onTextClick: choose };
  const { host, editor } = useEditor({ label: title, document, language, wrap: false, ...clicks });

  useLayoutEffect(() => {
    const [isLinked, isMarked] = [new Set(linked), new Set(marked)];
    editor?.classifyLines((line) => {
      if (line === chosen) return "linked-line chosen-line";
      if (isMarked.has(line)) return "linked-line";
      return isLinked.has(line) ? "leads-on" : undefined;
    });
    const [first] = marked;
    if (first !== undefined && !marked.some((line) => editor?.isInView(line))) {
      editor?.revealLine(first);
    }
  }, [editor, linked, marked, chosen]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    const next =
      event.key === "ArrowDown"
        ? linked.find((line) => line > (marked.at(-1) ?? 0))
        : linked.findLast((line) => line < (marked[0] ?? Infinity));
    if (next === undefined) return;
    event.preventDefault();
    onLine(next);
  }

  return <div ref={host} class="text-viewer" onKeyDown={onKeyDown} />;
}
