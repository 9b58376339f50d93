import { useRef } from "preact/hooks";
import { Button } from "../components/Button.tsx";
import { Facts, Section } from "../components/Page.tsx";
import { useShortcuts } from "../components/use-shortcuts.ts";
import { useLog } from "../session/context.ts";
import { GLOSSARY } from "../text/glossary.ts";
import { viewsOf } from "../views/registry.ts";

/** A key that belongs to one view is listed only for logs that have it. */
const KEYS: [key: string, action: string, view?: string][] = [
  ["j", "Next row"],
  ["k", "Previous row"],
  ["/", "Filter the list, or search the log"],
  ["← →", "Close or open a module", "modules"],
  ["Enter", "Unfold or fold identical layers", "modules"],
  ["+", "Zoom the chart to the module", "modules"],
  ["0", "Show all of the chart", "modules"],
  ["f", "Find in the artifact", "artifacts"],
  [":", "Go to a line", "artifacts"],
  ["+ -", "Zoom the flame chart", "time"],
  ["0", "Show all of the flame chart", "time"],
  ["w a s d", "Zoom and pan, while it has the focus", "time"],
  ["← ↑ ↓ →", "Move between bars, while the flame graph has the focus", "flame"],
  ["Enter", "Zoom the flame graph to the bar", "flame"],
  ["0", "Show all of the flame graph", "flame"],
  ["Ctrl K", "Go to a function, compile, file or artifact"],
  ["O", "Add or remove files"],
  ["Ctrl V", "Open pasted text or files"],
  ["?", "This help"],
];

export function Help() {
  const views = viewsOf(useLog().summary);
  const keys = [
    ...views.map(({ key, title }) => [key, title]),
    ...KEYS.filter(([, , view]) => !view || views.some(({ name }) => name === view)),
  ];
  const dialog = useRef<HTMLDialogElement>(null);
  const open = () => dialog.current?.showModal();
  useShortcuts({ "?": open });

  return (
    <>
      <Button class="square" aria-label="Keys and terms" onClick={open}>
        ?
      </Button>
      <dialog ref={dialog} class="help" aria-label="Keys and terms" closedby="any">
        <Button onClick={() => dialog.current?.close()}>Close</Button>
        <div>
          <Section title="Keys">
            <Facts facts={keys.map(([key, action]) => [<kbd>{key}</kbd>, action])} />
          </Section>
          <Section title="Terms">
            <Facts facts={Object.entries(GLOSSARY)} />
          </Section>
        </div>
      </dialog>
    </>
  );
}
