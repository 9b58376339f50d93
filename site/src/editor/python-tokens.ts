// Colours Python outside an editor, for listings that have other things between their lines.
import "./tokens.css";
import { StreamLanguage } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { classHighlighter, highlightCode } from "@lezer/highlight";

export interface Token {
  text: string;
  classes: string;
}

const { parser } = StreamLanguage.define(python);

/** The tokens of each line. */
export function pythonTokens(lines: string[]): Token[][] {
  const code = lines.map((line) => line.replaceAll("\n", " ")).join("\n");
  const tokens: Token[][] = [[]];
  highlightCode(
    code,
    parser.parse(code),
    classHighlighter,
    (text, classes) => tokens.at(-1)?.push({ text, classes }),
    () => tokens.push([]),
  );
  return tokens;
}
