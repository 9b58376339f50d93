import { useState } from "preact/hooks";
import { pastedText } from "../session/files.ts";
import { openFiles, screen } from "../session/session.ts";

const LONGEST_EDITED = 50_000;
/** What was typed into the box is still there if it could not be read. */
let draft = "";

/** A phone can paste only into a text box. */
export function PasteForm() {
  const [text, setText] = useState(draft);
  function open(event: Event) {
    event.preventDefault();
    void openFiles([pastedText(text)]).then(() => {
      if (screen.value.name === "log") draft = "";
    });
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) open(event);
  }
  // A text box takes seconds to lay out a whole log, and nobody would edit one there.
  function onPaste(event: ClipboardEvent) {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted.length < LONGEST_EDITED) return;
    event.preventDefault();
    void openFiles([pastedText(text + pasted)]);
  }
  return (
    <form class="paste-form" onSubmit={open}>
      <textarea
        class="field mono"
        aria-label="Paste an error, or all that your terminal printed"
        placeholder="Or paste an error, or all that your terminal printed"
        required
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        value={text}
        onInput={({ currentTarget }) => setText((draft = currentTarget.value))}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
      <button type="submit" class={`button ${text ? "primary" : ""}`}>
        Explain it
      </button>
    </form>
  );
}
