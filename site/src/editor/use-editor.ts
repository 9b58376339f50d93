import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Editor, type Options } from "./editor.ts";

/** An editor in the element that is given `host`. It is null until that element exists. */
export function useEditor({ label, document, language, wrap, ...clicks }: Omit<Options, "parent">) {
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor | null>(null);
  const latest = useRef(clicks);
  latest.current = clicks;

  useLayoutEffect(() => {
    if (!host.current) return undefined;
    const created = new Editor({
      parent: host.current,
      label,
      document,
      language,
      wrap,
      onLineClick: (line, extend) => latest.current.onLineClick(line, extend),
      onTextClick: (line) => latest.current.onTextClick?.(line),
    });
    setEditor(created);
    return () => created.destroy();
  }, [label, document, language, wrap]);
  return { host, editor };
}
