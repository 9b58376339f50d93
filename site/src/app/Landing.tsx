import "./Landing.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, CopyButton } from "../components/Button.tsx";
import { Icon } from "../components/Icon.tsx";
import { Prose } from "../components/Prose.tsx";
import { Engine } from "../engine/client.ts";
import { IS_OFFLINE, IS_STANDALONE } from "../hosting.ts";
import { pushLink } from "../links/history.ts";
import { fragmentFromLink } from "../links/link.ts";
import { keptLogs } from "../session/kept.ts";
import { forgetLogs } from "../session/session.ts";
import { useStore } from "../store.ts";
import { baseName } from "../text/format.ts";
import { Brand } from "./Brand.tsx";
import { choose } from "./FileInput.tsx";
import { PasteForm } from "./PasteForm.tsx";

const RECORDING_LINE = "TORCH_TRACE=/tmp/trace python train.py";
const PRINTING_LINE = "TORCH_LOGS=graph_breaks,recompiles python train.py";
const DUMPING_LINES = `from torch.distributed.tensor.debug import CommDebugMode
with CommDebugMode() as mode:
    model(batch).sum().backward()
mode.generate_json_dump(f"comm_rank_{rank}.json")`;
const OPS_LINE = "tlview record --ops size -- python train.py";
const PROFILING_LINE = "tlview record --profile --against-eager -- python train.py";

/** Their addresses are relative, so a link to a sample works wherever the site is hosted. */
const SAMPLES = [
  {
    urls: ["samples/language_model.log.gz"],
    title: "The trace of a language model that breaks and recompiles",
  },
  { urls: ["samples/error.txt.gz"], title: "An error, as it would be pasted" },
  {
    urls: ["samples/profiled_trace.log.gz", "samples/profile.json.gz"],
    title: "A profile beside its trace, which shows what a break costs in each step",
  },
  { urls: ["samples/console.log.gz"], title: "Console output, with a progress bar in the way" },
  {
    urls: ["samples/comm_mode_log.json.gz"],
    title: "The collectives of a sharded model with one odd layer",
  },
  {
    urls: ["samples/op_trace.jsonl.gz"],
    title: "Who calls each operator of a transformer, in Python and C++",
  },
  {
    urls: ["samples/lazy_graphs.txt.gz", "samples/lazy_metrics.txt.gz"],
    title: "Lazy tensors that compile again at each batch size",
  },
];

/** `children` is a message about the link or the last attempt. */
export function Landing({ children }: { children: ComponentChildren }) {
  useEffect(() => {
    document.title = "tlview";
    Engine.prepare();
  }, []);

  return (
    <main class="landing">
      <header>
        <h1 class="brand">
          <Brand />
        </h1>
        <Prose
          in="p"
          text="See why `torch.compile` is slow or failing: what is wrong, on which line of your code, and what to do."
        />
      </header>

      {children}

      <div class="entrances">
        <section class="drop-zone" aria-label="Open a log">
          <h2>Drop a log or its folder anywhere</h2>
          <div class="inline">
            <Button class="primary" onClick={() => choose("files")}>
              Choose files
            </Button>
            <Button onClick={() => choose("folder")}>Choose a folder</Button>
          </div>
        </section>
        <PasteForm />
      </div>
      <p class="muted">
        <Icon name="lock" /> Nothing is uploaded. The log is read in this tab, plain or packed.
      </p>
      <KeptLogs />

      <div class="ways">
        {!IS_STANDALONE && (
          <>
            <h2>Try a sample</h2>
            <ul>
              {SAMPLES.map(({ urls, title }) => (
                <li key={title}>
                  <a href={fragmentFromLink({ urls })}>{title}</a>
                </li>
              ))}
            </ul>
          </>
        )}
        <h2>Record one</h2>
        <div class="way">
          <pre class="command grow">{RECORDING_LINE}</pre>
          <CopyButton label="Copy" text={() => RECORDING_LINE} />
        </div>
        <h2>Or print one</h2>
        <div class="way">
          <pre class="command grow">{PRINTING_LINE}</pre>
          <CopyButton label="Copy" text={() => PRINTING_LINE} />
        </div>
        <a class="way-note" href={fragmentFromLink({ urls: [], view: "options" })}>
          Find the TORCH_LOGS options for your question
        </a>
        <h2>Time its steps</h2>
        <div class="way">
          <pre class="command grow">{PROFILING_LINE}</pre>
          <CopyButton label="Copy" text={() => PROFILING_LINE} />
        </div>
        <h2>Dump collectives</h2>
        <div class="way">
          <pre class="command several-lines grow">{DUMPING_LINES}</pre>
          <CopyButton label="Copy" text={() => DUMPING_LINES} />
        </div>
        <h2>Trace operators</h2>
        <div class="way">
          <pre class="command grow">{OPS_LINE}</pre>
          <CopyButton label="Copy" text={() => OPS_LINE} />
        </div>
        {!IS_OFFLINE && (
          <>
            <h2>Open a URL</h2>
            <UrlForm />
          </>
        )}
      </div>

      {!IS_STANDALONE && (
        <footer>
          <a href="manual/index.html">Manual</a> · <a href="notices.txt">Licence and notices</a>
        </footer>
      )}
    </main>
  );
}

function KeptLogs() {
  const logs = useStore(keptLogs);
  if (logs.length === 0) return null;
  return (
    <section class="inline" aria-label="Kept in this tab">
      <span class="muted">Opened in this tab:</span>
      {logs.map(({ fingerprint, names: [first = "", ...others] }) => (
        <a key={fingerprint} href={fragmentFromLink({ urls: [], log: fingerprint })}>
          {baseName(first)}
          {others.length > 0 && ` and ${others.length} more`}
        </a>
      ))}
      <Button onClick={forgetLogs}>Forget {logs.length === 1 ? "it" : "them"}</Button>
    </section>
  );
}

function UrlForm() {
  const [url, setUrl] = useState("");
  function open(event: Event) {
    event.preventDefault();
    pushLink({ urls: [url.trim()] });
  }
  return (
    <form class="way" onSubmit={open}>
      <input
        class="field grow"
        type="url"
        required
        aria-label="URL of a log"
        placeholder="GitHub, gist, Hugging Face…"
        value={url}
        onInput={({ currentTarget }) => setUrl(currentTarget.value)}
      />
      <button type="submit" class="button">
        Open
      </button>
    </form>
  );
}
