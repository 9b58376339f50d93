import { useRef } from "preact/hooks";
import { Facts } from "../components/Facts.tsx";
import { Section } from "../components/Page.tsx";
import { useShortcuts } from "../components/use-shortcuts.ts";
import { useLog } from "../session/context.ts";
import { GLOSSARY } from "../text/glossary.ts";
import { viewsOf } from "../views/registry.ts";

const KEYS: [key: string, action: string][] = [
  ["j", "Next row"],
  ["k", "Previous row"],
  ["/", "Filter the list, or search the log"],
  ["f", "Find in the artifact"],
  [":", "Go to a line"],
  ["+ -", "Zoom the flame chart"],
  ["0", "Show all of the flame chart"],
  ["w a s d", "Zoom and pan, while it has the focus"],
  ["Ctrl V", "Open pasted text or files"],
  ["?", "This help"],
];

export function Help() {
  const views = viewsOf(useLog().summary).map(({ key, title }) => [key, title]);
  const dialog = useRef<HTMLDialogElement>(null);
  const open = () => dialog.current?.showModal();
  useShortcuts({ "?": open });

  return (
    <>
      <button type="button" class="button square" aria-label="Keys and terms" onClick={open}>
        ?
      </button>
      <dialog ref={dialog} class="help" aria-label="Keys and terms" closedby="any">
        <button type="button" class="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
        <div>
          <Section title="Keys">
            <Facts facts={[...views, ...KEYS].map(([key, action]) => [<kbd>{key}</kbd>, action])} />
          </Section>
          <Section title="Terms">
            <Facts facts={Object.entries(GLOSSARY)} />
          </Section>
        </div>
      </dialog>
    </>
  );
}
