import { Notes } from "./Notice.tsx";
import { Page } from "./Page.tsx";
import { Prose } from "./Prose.tsx";

/** A view with nothing to list. `notes` say whether the log could have told. */
export function Empty({ text, notes = [] }: { text: string; notes?: string[] }) {
  return (
    <Page>
      <h1>
        <Prose text={text} />
      </h1>
      <Notes notes={notes} />
    </Page>
  );
}
