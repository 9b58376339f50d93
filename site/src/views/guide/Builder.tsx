import { useRef } from "preact/hooks";
import { Button, CopyButton } from "../../components/Button.tsx";
import { Icon } from "../../components/Icon.tsx";
import { Prose } from "../../components/Prose.tsx";
import { useShortcuts } from "../../components/use-shortcuts.ts";
import type { CheckedSetting, SettingPart } from "../../engine/api.ts";
import type { Controls } from "./controls.ts";

interface Props {
  checked: CheckedSetting | undefined;
  controls: Controls;
}

/** The setting, what each part of it does, and the two ways to apply it. */
export function Builder({ checked, controls }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useShortcuts({ "/": () => input.current?.select() });
  const { parts = [], corrected, shell, python, version_range } = checked ?? {};

  return (
    <section class="guide-builder lines" aria-label="Your setting">
      <label class="guide-line">
        <span class="mono">TORCH_LOGS=</span>
        <input
          ref={input}
          class="field grow mono"
          aria-keyshortcuts="/"
          aria-invalid={checked?.valid === false}
          placeholder="Pick a question, tick options, or type a setting to check it"
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          value={controls.text}
          onInput={({ currentTarget }) => controls.type(currentTarget.value)}
        />
      </label>
      {parts.length > 0 && (
        <dl class="facts guide-parts" aria-live="polite">
          {parts.map((part) => (
            <Part part={part} controls={controls} />
          ))}
        </dl>
      )}
      {corrected && (
        <Button class="more" onClick={() => controls.type(corrected)}>
          Correct to <span class="mono clip">{corrected}</span>
        </Button>
      )}
      {shell && <Snippet label="Shell" code={shell} />}
      {python && <Snippet label="Or in Python" code={python} />}
      {version_range && <p class="muted guide-versions">For PyTorch {version_range}.</p>}
    </section>
  );
}

function Part({ part, controls }: { part: SettingPart; controls: Controls }) {
  const { text, name, kind, meaning, problem, suggestion } = part;
  const isOption = kind === "artifact" || kind === "component";
  return (
    <>
      <dt class="mono">{isOption ? <a href={controls.hrefOf(name)}>{text}</a> : text || "…"}</dt>
      <dd class={problem ? "guide-problem" : undefined}>
        {problem && <Icon name="error" label="error" />} <Prose text={problem ?? meaning ?? ""} />
        {suggestion && <Prose text={` Did you mean \`${suggestion}\`?`} />}
      </dd>
    </>
  );
}

function Snippet({ label, code }: Record<"label" | "code", string>) {
  return (
    <div class="guide-line" role="group" aria-label={label}>
      <span class="muted">{label}</span>
      <pre class="guide-command grow">{code}</pre>
      <CopyButton label="Copy" text={() => code} />
    </div>
  );
}
