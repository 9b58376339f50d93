import "./TextViewer.css";
import type { ComponentChildren } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Await } from "../components/Await.tsx";
import { Button } from "../components/Button.tsx";
import { lineRange, type LineRange } from "../links/link.ts";
import { useTask } from "../session/use-promise.ts";
import { FindBar } from "./FindBar.tsx";
import { LineField } from "./LineField.tsx";
import { decodeDocument, type TextDocument } from "./document.ts";
import type { Language } from "./languages.ts";
import { useEditor } from "./use-editor.ts";

/** A text with a line this long starts out wrapped. */
const LONG_LINE = 2000;

export interface TextViewerProps {
  label: string;
  bytes: Uint8Array;
  language: Language;
  lines: LineRange | undefined;
  /** A phrase in the first of `lines`, to mark and to bring into view. */
  found?: string | undefined;
  onLines: (lines: LineRange | undefined) => void;
  /** Further buttons for the toolbar. */
  children: ComponentChildren;
}

export function TextViewer(props: TextViewerProps) {
  const { bytes } = props;
  const decoded = useTask(useCallback((signal) => decodeDocument(bytes, signal), [bytes]));
  return (
    <Await result={decoded}>{(document) => <DecodedText {...props} document={document} />}</Await>
  );
}

function DecodedText(props: TextViewerProps & { document: TextDocument }) {
  const { label, document, language, lines, found, onLines, children } = props;
  const startsWrapped = language === "text" || document.longestRow > LONG_LINE;
  const [wrap, setWrap] = useState(startsWrapped);

  // A line that was clicked is in view already, and must not move from under the pointer.
  const clicked = useRef<LineRange>(null);
  function onLineClick(line: number, extend: boolean) {
    const again = lines?.first === line && lines.last === line;
    clicked.current = lineRange(extend && lines ? lines.first : line, line);
    onLines(again ? undefined : clicked.current);
  }
  const { host, editor } = useEditor({
    label,
    document,
    language,
    wrap: startsWrapped,
    onLineClick,
  });

  useLayoutEffect(() => editor?.setWrap(wrap), [editor, wrap]);

  useLayoutEffect(() => {
    editor?.markLines(lines);
    if (lines && lines !== clicked.current) editor?.revealLine(lines.first);
    if (lines && found) editor?.showMatch(found, lines.first);
  }, [editor, lines, found]);

  return (
    <>
      <div class="toolbar text-tools">
        {editor && <FindBar editor={editor} document={document} />}
        <LineField
          lines={lines}
          count={document.lineCount}
          onLines={onLines}
          onDone={() => editor?.focus()}
        />
        <Button aria-pressed={wrap} onClick={() => setWrap(!wrap)}>
          Wrap
        </Button>
        {children}
      </div>
      <div ref={host} class="text-viewer" />
    </>
  );
}
