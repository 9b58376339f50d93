import "./Notice.css";
import type { ComponentChildren } from "preact";
import type { Finding } from "../engine/api.ts";
import { Icon } from "./Icon.tsx";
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
        <p>
          <Prose text={text} />
        </p>
        {children}
      </div>
    </div>
  );
}

/** What a log cannot tell. */
export function Notes({ notes }: { notes: string[] }) {
  return notes.map((note) => <Notice key={note} severity="info" text={note} />);
}
