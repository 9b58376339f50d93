// The only file that drives CodeMirror's view.
import { Compartment, EditorState, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import type { LineRange } from "../links/link.ts";
import { matchesIn } from "./find.ts";
import { highlighting, type Language } from "./languages.ts";

interface Options {
  parent: HTMLElement;
  label: string;
  text: Text;
  language: Language;
  wrap: boolean;
  onLineClick: (line: number, extend: boolean) => void;
}

const LINKED_LINE = Decoration.line({ class: "linked-line" });
const MATCH = Decoration.mark({ class: "match" });
const CURRENT_MATCH = Decoration.mark({ class: "match current-match" });

/** A read-only text. Marks are worked out for what is in view, so their number costs nothing. */
export class Editor {
  readonly #view: EditorView;
  readonly #wrapping = new Compartment();
  readonly #lines = new Compartment();
  readonly #matches = new Compartment();

  constructor({ parent, label, text, language, wrap, onLineClick }: Options) {
    const gutter = lineNumbers({
      domEventHandlers: {
        mousedown(view, block, event) {
          onLineClick(view.state.doc.lineAt(block.from).number, (event as MouseEvent).shiftKey);
          return true;
        },
      },
    });
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        EditorState.readOnly.of(true),
        EditorView.editable.of(false),
        EditorView.contentAttributes.of({ tabindex: "0", "aria-label": label }),
        gutter,
        highlightSpecialChars(),
        highlighting(language),
        this.#wrapping.of(wrap ? EditorView.lineWrapping : []),
        this.#lines.of([]),
        this.#matches.of([]),
      ],
    });
  }

  /** The offset of the text at the top of the pane. */
  get topOffset(): number {
    return this.#view.lineBlockAtHeight(this.#view.scrollDOM.scrollTop).from;
  }

  setWrap(wrap: boolean): void {
    this.#set(this.#wrapping, wrap ? EditorView.lineWrapping : []);
  }

  markLines(lines: LineRange | undefined): void {
    const marks = EditorView.decorations.of(({ state: { doc }, viewport }) => {
      if (!lines) return Decoration.none;
      const first = Math.max(lines.first, doc.lineAt(viewport.from).number);
      const last = Math.min(lines.last, doc.lineAt(viewport.to).number);
      const ranges = [];
      for (let line = first; line <= last; line++)
        ranges.push(LINKED_LINE.range(doc.line(line).from));
      return Decoration.set(ranges);
    });
    this.#set(this.#lines, marks);
  }

  markMatches(needle: string, current: number | undefined): void {
    const marks = EditorView.decorations.of(({ state: { doc }, visibleRanges }) => {
      const starts = visibleRanges.flatMap(({ from, to }) => matchesIn(doc, needle, from, to));
      return Decoration.set(
        starts.map((at) => (at === current ? CURRENT_MATCH : MATCH).range(at, at + needle.length)),
      );
    });
    this.#set(this.#matches, marks);
  }

  revealLine(line: number): void {
    const { doc } = this.#view.state;
    const { from } = doc.line(Math.min(line, doc.lines));
    this.#view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "start", yMargin: 80 }) });
  }

  revealOffset(offset: number): void {
    this.#view.dispatch({
      effects: EditorView.scrollIntoView(offset, { y: "center", xMargin: 200 }),
    });
  }

  focus(): void {
    this.#view.contentDOM.focus({ preventScroll: true });
  }

  destroy(): void {
    this.#view.destroy();
  }

  #set(compartment: Compartment, extension: Extension): void {
    this.#view.dispatch({ effects: compartment.reconfigure(extension) });
  }
}
