import "./LinkedText.css";
import "./TextViewer.css";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Await } from "../components/Await.tsx";
import { lineRange } from "../links/link.ts";
import { useLog, useNavigation } from "../session/context.ts";
import { useTask } from "../session/use-promise.ts";
import { baseName } from "../text/format.ts";
import { decodeDocument, type TextDocument } from "./document.ts";
import { Editor } from "./editor.ts";
import type { Language } from "./languages.ts";

interface Props {
  title: string;
  artifact: string;
  language: Language;
  /** The lines that can be chosen, and those that are lit. Both ascend. */
  linked: number[];
  marked: number[];
  onLine: (line: number) => void;
}

/** An artifact in a pane, whose lines are tied to something beside it. */
export function LinkedText(props: Props) {
  const { title, artifact, marked } = props;
  const { engine } = useLog();
  const { hrefTo } = useNavigation();
  const decoded = useTask(
    useCallback(
      async (signal) =>
        decodeDocument(await engine.query({ query: "payload", name: artifact }), signal),
      [engine, artifact],
    ),
  );
  const [first] = marked;
  const lines = first === undefined ? undefined : lineRange(first, first);
  return (
    <section class="linked-text" aria-label={title}>
      <header class="pane-heading">
        <h2>{title}</h2>
        <a class="mono clip" href={hrefTo({ view: "artifacts", artifact, lines })}>
          {baseName(artifact)}
        </a>
      </header>
      <Await result={decoded.stale ? {} : decoded}>
        {(document: TextDocument) => <Lines {...props} document={document} />}
      </Await>
    </section>
  );
}

function Lines(props: Props & { document: TextDocument }) {
  const { title, document, language, linked, marked, onLine } = props;
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor | null>(null);

  const choose = useRef<(line: number) => void>(null);
  choose.current = (line) => {
    if (linked.includes(line)) onLine(line);
  };

  useLayoutEffect(() => {
    if (!host.current) return undefined;
    const created = new Editor({
      parent: host.current,
      label: title,
      document,
      language,
      wrap: false,
      onLineClick: (line) => choose.current?.(line),
      onTextClick: (line) => choose.current?.(line),
    });
    setEditor(created);
    return () => created.destroy();
  }, [title, document, language]);

  useLayoutEffect(() => {
    const [isLinked, isMarked] = [new Set(linked), new Set(marked)];
    editor?.classifyLines((line) => {
      if (isMarked.has(line)) return "linked-line";
      return isLinked.has(line) ? "leads-on" : undefined;
    });
    const [first] = marked;
    if (first !== undefined && !marked.some((line) => editor?.isInView(line))) {
      editor?.revealLine(first);
    }
  }, [editor, linked, marked]);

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
