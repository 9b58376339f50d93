import type { ComponentChildren } from "preact";
import { useLog, useNavigation } from "../session/context.ts";
import { consoleFiles } from "../session/facets.ts";
import { placeOfLine } from "../views/lines/place.ts";

interface Props {
  file: string;
  line: number;
  children: ComponentChildren;
}

/** Mentions a line of the log, as a link if the log view can show it. */
export function LineLink({ file, line, children }: Props) {
  const { summary } = useLog();
  const { hrefTo } = useNavigation();
  if (!consoleFiles(summary).includes(file)) return <span title={file}>{children}</span>;
  return (
    <a href={hrefTo(placeOfLine(summary, file, line))} title={file}>
      {children}
    </a>
  );
}
