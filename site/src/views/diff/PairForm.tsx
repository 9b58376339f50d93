import { useId, useState } from "preact/hooks";
import { Notice } from "../../components/Notice.tsx";
import { Section } from "../../components/Page.tsx";
import type { Place } from "../../links/link.ts";
import { useLog, useNavigation, useQuery } from "../../session/context.ts";
import { asCompileKey } from "../../text/format.ts";
import { useSides } from "./sides.ts";

/** A browser is slow with many more. Any name can still be typed. */
const MAX_SUGGESTIONS = 2000;

interface Props {
  what: string;
  options: { value: string; label?: string }[];
  /** The values that a typed text could mean. */
  meanings: (typed: string, isFirst: boolean) => string[] | Promise<string[]>;
  placeOf: (was: string, now: string) => Place;
}

function PairForm({ what, options, meanings, placeOf }: Props) {
  const { goTo } = useNavigation();
  const list = useId();
  const [isReached, setReached] = useState(false);
  const [error, setError] = useState<string>();

  async function compare(form: HTMLFormElement) {
    const chosen: string[] = [];
    for (const field of form.querySelectorAll("input")) {
      const typed = field.value.trim();
      const [meant, other] = await meanings(typed, chosen.length === 0);
      if (meant === undefined || other !== undefined) {
        const choice = `could be \`${meant ?? ""}\` or \`${other ?? ""}\`. Say which`;
        setError(other ? `\`${typed}\` ${choice}.` : `There is no ${what} called \`${typed}\`.`);
        field.focus();
        return;
      }
      chosen.push(meant);
    }
    goTo(placeOf(chosen[0] ?? "", chosen[1] ?? ""));
  }

  function onSubmit(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    void compare(event.currentTarget);
  }

  return (
    <>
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
      {error && <Notice severity="error" text={error} />}
    </>
  );
}

/** The name itself if it is there, and otherwise those that end with it. */
function named(names: string[], name: string): string[] {
  return names.includes(name) ? [name] : names.filter((each) => each.endsWith(`/${name}`));
}

export function RankPair({ labels }: { labels: string[] }) {
  return (
    <Section title="Two ranks">
      <PairForm
        what="rank"
        options={labels.map((value) => ({ value }))}
        meanings={(typed) =>
          named(labels, typed.replace(/^\[?(?:rank[_ ]?)?(\d+)\]?$/i, "rank_$1"))
        }
        placeOf={(base, process) => ({ view: "compare", base, process })}
      />
    </Section>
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
        meanings={(typed) =>
          named(
            compiles.map(({ key }) => key),
            asCompileKey(typed.replace(/^\d+$/, "$&/0")),
          )
        }
        placeOf={(was, compile) => ({ ...home, was, compile })}
      />
    </Section>
  );
}

export function ArtifactPair() {
  const log = useLog();
  const { home, sides } = useSides();
  const { process } = useNavigation().place;
  const artifacts = useQuery({ query: "artifacts" }).value?.artifacts ?? [];

  // The core also knows tlparse's names, and those of the other side.
  async function meanings(name: string, isFirst: boolean) {
    const isOther = (sides.against === true || sides.base) && isFirst !== sides.swap;
    const scope = { process, ...(isOther && { ...sides, swap: true }) };
    const found = await log.query({ query: "artifact", name, ...scope }).catch(() => null);
    return found ? [found.name] : named(isOther ? [] : artifacts.map((each) => each.name), name);
  }
  return (
    <Section title="Two artifacts">
      <PairForm
        what="artifact"
        options={artifacts.map(({ name }) => ({ value: name }))}
        meanings={meanings}
        placeOf={(from, artifact) => ({ ...home, from, artifact })}
      />
    </Section>
  );
}
