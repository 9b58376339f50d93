import { useId, useState } from "preact/hooks";
import { Section } from "../../components/Page.tsx";
import type { Place } from "../../links/link.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { useSides } from "./sides.ts";

/** A browser is slow with many more. Any name can still be typed. */
const MAX_SUGGESTIONS = 2000;

interface Props {
  what: string;
  options: { value: string; label?: string }[];
  placeOf: (was: string, now: string) => Place;
}

export function PairForm({ what, options, placeOf }: Props) {
  const { goTo } = useNavigation();
  const list = useId();
  const [isReached, setReached] = useState(false);

  function onSubmit(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const [was, now] = event.currentTarget.querySelectorAll("input");
    if (was && now) goTo(placeOf(was.value.trim(), now.value.trim()));
  }

  return (
    <form class="inline" onSubmit={onSubmit} onFocusIn={() => setReached(true)}>
      {[`First ${what}`, `Second ${what}`].map((label) => (
        <input class="field grow" list={list} aria-label={label} placeholder={label} required />
      ))}
      <datalist id={list}>
        {options.slice(0, isReached ? MAX_SUGGESTIONS : 0).map((option) => (
          <option {...option} />
        ))}
      </datalist>
      <button class="button">Compare {what}s</button>
    </form>
  );
}

export function CompilePair() {
  const { home } = useSides();
  const compiles = useQuery({ query: "compiles" }).value?.compiles ?? [];
  return (
    <Section title="Two compiles">
      <PairForm
        what="compile"
        options={compiles.map(({ key, title }) => ({ value: key, label: title }))}
        placeOf={(was, compile) => ({ ...home, was, compile })}
      />
    </Section>
  );
}

export function ArtifactPair() {
  const { home } = useSides();
  const artifacts = useQuery({ query: "artifacts" }).value?.artifacts ?? [];
  return (
    <Section title="Two artifacts">
      <PairForm
        what="artifact"
        options={artifacts.map(({ name }) => ({ value: name }))}
        placeOf={(from, artifact) => ({ ...home, from, artifact })}
      />
    </Section>
  );
}
