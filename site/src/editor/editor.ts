// The only file that drives CodeMirror's view.
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import type { LineRange } from "../links/link.ts";
import type { TextDocument } from "./document.ts";
import { matchesIn, type Span } from "./find.ts";
import { highlighting, type Language } from "./languages.ts";

export interface Options {
  parent: HTMLElement;
  label: string;
  document: TextDocument;
  language: Language;
  wrap: boolean;
  onLineClick: (line: number, extend: boolean) => void;
  /** For a click on a line's text that selects none of it. */
  onTextClick?: (line: number) => void;
}

const MATCH = Decoration.mark({ class: "match" });
const CURRENT_MATCH = Decoration.mark({ class: "match current-match" });

/** A read-only text. Marks are worked out for what is in view, so their number costs nothing. */
export class Editor {
  readonly #document: TextDocument;
  readonly #view: EditorView;
  readonly #wrapping = new Compartment();
  readonly #lines = new Compartment();
  readonly #matches = new Compartment();

  constructor({ parent, label, document, language, wrap, onLineClick, onTextClick }: Options) {
    this.#document = document;
    const gutter = lineNumbers({
      formatNumber: (row) => (document.startsLine(row) ? String(document.lineOf(row)) : "↳"),
      domEventHandlers: {
        mousedown(view, block, event) {
          const row = view.state.doc.lineAt(block.from).number;
          onLineClick(document.lineOf(row), (event as MouseEvent).shiftKey);
          return true;
        },
      },
    });
    this.#view = new EditorView({
      parent,
      doc: document.rows,
      extensions: [
        EditorState.readOnly.of(true),
        EditorView.editable.of(false),
        EditorView.contentAttributes.of({ tabindex: "0", "aria-label": label }),
        EditorView.clipboardOutputFilter.of((text, { selection: { main } }) =>
          main.empty ? text : document.slice(main.from, main.to),
        ),
        gutter,
        EditorView.domEventHandlers({
          // By the element, since asking for coordinates first carries out any scroll that is due.
          click({ target }, view) {
            const line = (target as Element).closest(".cm-line");
            if (!line || !view.state.selection.main.empty) return;
            const row = view.state.doc.lineAt(view.posAtDOM(line)).number;
            onTextClick?.(document.lineOf(row));
          },
        }),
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
    this.classifyLines((line) =>
      lines && line >= lines.first && line <= lines.last ? "linked-line" : undefined,
    );
  }

  /** Gives each line the CSS class that `classOf` has for it. */
  classifyLines(classOf: (line: number) => string | undefined): void {
    const marks = EditorView.decorations.of(({ state: { doc }, viewport }) => {
      const ranges = [];
      const last = doc.lineAt(viewport.to).number;
      for (let row = doc.lineAt(viewport.from).number; row <= last; row++) {
        const name = classOf(this.#document.lineOf(row));
        if (name) ranges.push(Decoration.line({ class: name }).range(doc.line(row).from));
      }
      return Decoration.set(ranges);
    });
    this.#set(this.#lines, marks);
  }

  isInView(line: number): boolean {
    const { top, bottom } = this.#view.lineBlockAt(this.#startOf(line));
    const { scrollTop, clientHeight } = this.#view.scrollDOM;
    return top >= scrollTop && bottom <= scrollTop + clientHeight;
  }

  markMatches(needle: string, current: Span | undefined): void {
    const marks = EditorView.decorations.of(({ visibleRanges }) => {
      const matches = visibleRanges.flatMap((range) => matchesIn(this.#document, needle, range));
      return Decoration.set(
        matches.map(({ from, to }) =>
          (from === current?.from ? CURRENT_MATCH : MATCH).range(from, to),
        ),
      );
    });
    this.#set(this.#matches, marks);
  }

  /** Marks the matches, and the first in this line as the current one. */
  showMatch(needle: string, line: number): void {
    const to =
      line < this.#document.lineCount ? this.#startOf(line + 1) : this.#document.rows.length;
    const [match] = matchesIn(this.#document, needle, { from: this.#startOf(line), to });
    this.markMatches(needle, match);
    if (match) this.revealOffset(match.from);
  }

  revealLine(line: number): void {
    this.#reveal(this.#startOf(line), { y: "start", yMargin: 80 });
  }

  revealOffset(offset: number): void {
    this.#reveal(offset, { y: "center", xMargin: 200 });
  }

  focus(): void {
    this.#view.contentDOM.focus({ preventScroll: true });
  }

  destroy(): void {
    this.#view.destroy();
  }

  #startOf(line: number): number {
    const row = this.#document.firstRowOf(Math.min(line, this.#document.lineCount));
    return this.#document.rows.line(row).from;
  }

  #reveal(offset: number, how: Parameters<typeof EditorView.scrollIntoView>[1]): void {
    // Most of a long row is left undrawn, but never the part around the selection.
    const change = {
      selection: { anchor: offset },
      effects: EditorView.scrollIntoView(offset, how),
    };
    this.#view.dispatch(change);
    // A far jump goes by estimated heights, and can miss until the rows there have been measured.
    requestAnimationFrame(() => this.#view.dispatch(change));
  }

  #set(compartment: Compartment, extension: Extension): void {
    this.#view.dispatch({ effects: compartment.reconfigure(extension) });
  }
}
