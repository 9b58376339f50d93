import { createContext } from "preact";
import type { Summary } from "../engine/api.ts";
import { useNavigation } from "../session/context.ts";
import { Notice } from "./Notice.tsx";

/** Whether the log lacks what the view on screen is about. Its finding nothing then says nothing. */
export const IsNotLogged = createContext(false);

export function NotLogged({ gap: { message, option } }: { gap: Summary["not_logged"][number] }) {
  const { hrefTo } = useNavigation();
  return (
    <div class="not-logged">
      <Notice severity="info" text={message}>
        <p>
          <a href={hrefTo({ view: "options", item: option ?? undefined })}>
            {option ? `About ${option}, in the guide to log options` : "Which log to record"}
          </a>
        </p>
      </Notice>
    </div>
  );
}
