import { Button, CopyButton } from "../../components/Button.tsx";
import { Facts, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { LogOption } from "../../engine/api.ts";
import type { Controls } from "./controls.ts";

const LEVELS = [
  { sign: "-", level: "error", title: "Errors only" },
  { sign: "", level: "info", title: "Info" },
  { sign: "+", level: "debug", title: "Debug" },
] as const;

interface Props {
  option: LogOption;
  controls: Controls;
}

export function OptionDetail({ option, controls }: Props) {
  const { name, summary, use, version_range, sample, why_no_sample } = option;
  return (
    <>
      <header class="lines">
        <h1>{name}</h1>
        <Prose in="p" text={summary} />
        {option.current && (
          <div class="inline">
            <pre class="guide-command">{option.shell}</pre>
            <CopyButton label="Copy" text={() => option.shell} />
            <Switches option={option} controls={controls} />
          </div>
        )}
      </header>
      <Facts
        facts={[
          ["When", <Prose text={use} />],
          ["Kind", kindOf(option)],
          ["PyTorch", version_range],
        ]}
      />
      <Section title="Sample">
        {sample ? (
          <>
            <pre class="quoted guide-sample">{sample.text}</pre>
            <p class="muted">
              From a run with <code>TORCH_LOGS={sample.setting}</code>, without each line's prefix.
            </p>
          </>
        ) : (
          <Prose in="p" class="muted" text={`None. ${why_no_sample ?? ""}`} />
        )}
      </Section>
    </>
  );
}

function kindOf({ kind, only_by_name }: LogOption): string {
  if (kind === "component") return "A component: a part of PyTorch, which has a level.";
  return only_by_name
    ? "An artifact: one kind of message. It prints only when it is named."
    : "An artifact: one kind of message. Its component at debug level prints it too.";
}

function Switches({ option: { name, kind }, controls }: Props) {
  const part = controls.partNamed(name);
  if (kind === "artifact") {
    return (
      <Button onClick={() => controls.put(name, part ? null : name)}>
        {part ? "Take out of the setting" : "Add to the setting"}
      </Button>
    );
  }
  return (
    <div class="inline" role="group" aria-label="Level">
      <span class="muted">Add to the setting:</span>
      {LEVELS.map(({ sign, level, title }) => (
        <Button
          key={level}
          aria-pressed={part?.level === level}
          onClick={() => controls.put(name, part?.level === level ? null : sign + name)}
        >
          {title}
        </Button>
      ))}
    </div>
  );
}
