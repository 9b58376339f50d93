import { Each } from "../../components/Batches.tsx";
import { Location } from "../../components/Frames.tsx";
import { Link } from "../../components/Links.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose, Term } from "../../components/Prose.tsx";
import type { CauseGroup, FunctionHistory } from "../../engine/api.ts";
import { formatSeconds, plural } from "../../text/format.ts";
import { History } from "./History.tsx";
import { LimitBadge } from "./LimitBadge.tsx";

interface Props {
  subject: FunctionHistory;
  causes: CauseGroup[];
}

export function FunctionDetail({ subject, causes }: Props) {
  const { title, place, process, hit_limit, seconds, history } = subject;
  const own = new Set(history.flatMap(({ recompile }) => recompile ?? []));
  const groups = causes.filter((group) => group.recompiles.some((index) => own.has(index)));

  return (
    <Page>
      <header class="lines">
        <h1 class="inline">
          {title}
          {process && <span class="tag">{process}</span>}
          {hit_limit && <LimitBadge />}
        </h1>
        {place && <Location frame={place} />}
        <p class="muted">
          <Term name="recompile">{plural(own.size, "recompile")}</Term>
          {seconds !== null && `, costing ${formatSeconds(seconds)} of compile time`}.
        </p>
        <Remedies groups={groups} />
      </header>
      <Section title="Its compiles, and what changed each time">
        <History item={subject.id} history={history} />
      </Section>
    </Page>
  );
}

function Remedies({ groups }: { groups: CauseGroup[] }) {
  return (
    <Each items={groups} first={3}>
      {({ id, message, remedy }) => (
        <div class="remedy">
          <Link to={{ view: "recompiles", item: id }}>
            <Prose text={message} />
          </Link>
          <Prose in="p" text={remedy} />
        </div>
      )}
    </Each>
  );
}
