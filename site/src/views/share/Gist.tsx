import { useState } from "preact/hooks";
import { CopyButton } from "../../components/Button.tsx";
import { ExternalLink } from "../../components/Links.tsx";
import { Notice } from "../../components/Notice.tsx";
import { IS_OFFLINE, viewerAddress } from "../../hosting.ts";
import { useLog } from "../../session/context.ts";
import { usePromise } from "../../session/use-promise.ts";
import { useStore } from "../../store.ts";
import { type Bundle, useIssueText } from "./draft.ts";

const NEW_TOKEN = "https://github.com/settings/tokens/new?scopes=gist&description=tlview";

export function Gist({ bundle }: { bundle: Bundle }) {
  const { value: gist, error, stale } = usePromise(useStore(bundle.upload));
  return (
    <div class="way-to-send lines">
      <h3>Or upload it to a secret gist</h3>
      {gist ? (
        <Uploaded bundle={bundle} gist={gist} />
      ) : IS_OFFLINE ? (
        <p class="muted">
          This file works offline and can upload nothing. <code>tlview share</code> can.
        </p>
      ) : (
        <UploadForm bundle={bundle} busy={Boolean(stale)} />
      )}
      {!stale && error && <Notice severity="error" text={error} />}
    </div>
  );
}

function UploadForm({ bundle, busy }: { bundle: Bundle; busy: boolean }) {
  const { engine } = useLog();
  const [token, setToken] = useState("");
  const [agreed, setAgreed] = useState(false);
  const canUpload = agreed && token !== "" && !busy;

  function upload(event: Event) {
    event.preventDefault();
    if (!canUpload) return;
    const { file, redaction } = bundle;
    bundle.upload.value = engine.upload({ file, fingerprint: redaction.fingerprint, token });
  }

  return (
    <form class="share-form lines" onSubmit={upload}>
      <p>
        A secret gist is unlisted, not private: <b>anyone with the link can read it</b>.
      </p>
      <div class="lines">
        <label class="lines">
          GitHub token
          {/* Not a password field, which browsers offer to store. */}
          <input
            class="field masked"
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            value={token}
            onInput={({ currentTarget }) => setToken(currentTarget.value.trim())}
          />
        </label>
        <p class="muted">
          Sent to api.github.com alone, and never stored.{" "}
          <ExternalLink url={NEW_TOKEN}>Make one for gists</ExternalLink>
        </p>
      </div>
      <label class="consent">
        <input
          type="checkbox"
          checked={agreed}
          onChange={({ currentTarget }) => setAgreed(currentTarget.checked)}
        />
        Yes, I have seen what is still in the copy, and anyone with the link may read it.
      </label>
      <button type="submit" class="button primary more" disabled={!canUpload}>
        {busy ? "Uploading…" : "Upload"}
      </button>
    </form>
  );
}

function Uploaded({ bundle, gist }: { bundle: Bundle; gist: string }) {
  const issue = usePromise(useIssueText(bundle, gist)).value;
  if (!issue) return null;
  const link = viewerAddress() ? issue.link : gist;
  return (
    <>
      <p role="status">Uploaded. Anyone with this link can read the redacted log:</p>
      <p class="mono">
        <ExternalLink url={link}>{link}</ExternalLink>
      </p>
      <div class="inline">
        <CopyButton label="Copy the link" text={() => link} />
        <CopyButton label="Copy it with issue text" text={() => issue.text} />
      </div>
      <p class="muted">
        To take it back, delete <ExternalLink url={gist}>the gist</ExternalLink>
      </p>
    </>
  );
}
