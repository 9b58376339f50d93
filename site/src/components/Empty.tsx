import { useContext } from "preact/hooks";
import { Notes } from "./Notice.tsx";
import { IsNotLogged } from "./NotLogged.tsx";
import { Page } from "./Page.tsx";
import { Prose } from "./Prose.tsx";

/** A view with nothing to list. `notes` say whether the log could have told. */
export function Empty({ text, notes = [] }: { text: string; notes?: string[] }) {
  if (useContext(IsNotLogged)) return null; // The shell has said why.
  return (
    <Page>
      <h1>
        <Prose text={text} />
      </h1>
      <Notes notes={notes} />
    </Page>
  );
}
