import "./Share.css";
import { Await } from "../../components/Await.tsx";
import { Icon } from "../../components/Icon.tsx";
import { Notice } from "../../components/Notice.tsx";
import { Page } from "../../components/Page.tsx";
import { IS_OFFLINE } from "../../hosting.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { useDraft } from "./draft.ts";
import { Options } from "./Options.tsx";
import { Report } from "./Report.tsx";
import { Result } from "./Result.tsx";
import { Step } from "./Step.tsx";

const CARRIED_WHOLE =
  "This HTML file holds the whole log that it was made from, and redacting here does not change " +
  "it. Send the download, not this file.";

export function Share() {
  const { process } = useNavigation().place;
  const draft = useDraft();
  return (
    <Await result={useQuery({ query: "privacy" })}>
      {(privacy) => (
        <Page>
          <header>
            <h1>Share {process ? `${process} of this log` : "this log"}</h1>
            <p class="muted">
              <Icon name="lock" /> Redaction makes a copy inside this tab. Nothing is uploaded until
              you say so.
            </p>
          </header>
          {IS_OFFLINE && <Notice severity="warning" text={CARRIED_WHOLE} />}
          <div class="share-columns">
            <Step number={1} title="See what it gives away">
              <Report privacy={privacy} level={draft.choices.level} />
            </Step>
            <Step number={2} title="Choose what to remove">
              <Options levels={privacy.levels} draft={draft} />
            </Step>
          </div>
          {draft.bundle && <Result making={draft.bundle} draft={draft} levels={privacy.levels} />}
        </Page>
      )}
    </Await>
  );
}
