import "./Notice.css";
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Finding, Summary } from "../engine/api.ts";
import { Icon } from "./Icon.tsx";
import { Link } from "./Links.tsx";
import { Page } from "./Page.tsx";
import { Prose } from "./Prose.tsx";

interface Props {
  severity: Finding["severity"];
  text: string;
  /** What the reader can do about it. */
  children?: ComponentChildren;
}

export function Notice({ severity, text, children }: Props) {
  return (
    <div class="notice" data-tone={severity} role={severity === "info" ? "note" : "alert"}>
      <Icon name={severity} label={severity} />
      <div>
        <Prose in="p" text={text} />
        {children}
      </div>
    </div>
  );
}

/** What a log cannot tell. */
export function Notes({ notes }: { notes: string[] }) {
  return notes.map((note) => <Notice key={note} severity="info" text={note} />);
}

/** Takes the place of a view. */
export function NoticePage(props: Props) {
  return (
    <div class="page">
      <Notice {...props} />
    </div>
  );
}

/** The next step, set apart so that it is found at a glance. */
export function Remedy({ text }: { text: string }) {
  if (!text) return null;
  return (
    <p class="remedy">
      <strong>What to try.</strong> <Prose text={text} />
    </p>
  );
}

/** Whether the log lacks what the view on screen is about. Its finding nothing then says nothing. */
export const IsNotLogged = createContext(false);

export function NotLogged({ gap: { message, option } }: { gap: Summary["not_logged"][number] }) {
  return (
    <div class="not-logged">
      <Notice severity="info" text={message}>
        <p>
          <Link to={{ view: "options", item: option ?? undefined }}>
            {option ? `About ${option}, in the guide to log options` : "Which log to record"}
          </Link>
        </p>
      </Notice>
    </div>
  );
}

/** A view with nothing to list. `notes` say whether the log could have told. */
export function Empty({ text, notes = [] }: { text: string; notes?: string[] }) {
  if (useContext(IsNotLogged)) return null; // The shell has said why.
  return (
    <Page>
      <Prose in="h1" text={text} />
      <Notes notes={notes} />
    </Page>
  );
}
