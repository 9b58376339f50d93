import { Await } from "../../../components/Await.tsx";
import { Each } from "../../../components/Batches.tsx";
import { CollectiveTable } from "../../../components/CollectiveTable.tsx";
import { Link } from "../../../components/Links.tsx";
import { Notice } from "../../../components/Notice.tsx";
import { Page, Section } from "../../../components/Page.tsx";
import { Prose } from "../../../components/Prose.tsx";
import type { ModuleDetail as Detail } from "../../../engine/api.ts";
import { useNavigation, useQuery } from "../../../session/context.ts";
import { PASS_TITLES, PASSES } from "../../../text/collectives.ts";
import { formatCount } from "../../../text/format.ts";
import { Cause } from "./Cause.tsx";
import { Operations } from "./Operations.tsx";
import { Placement } from "./Placement.tsx";
import { passFrom } from "./place.ts";

/** With no module selected, it is of the root. */
export function ModuleDetail({ noiseLevel }: { noiseLevel: number }) {
  const { place } = useNavigation();
  const tab = passFrom(place.tab);
  const tabs = [undefined, ...PASSES];
  return (
    <Await result={useQuery({ query: "comm_module", fqn: place.item ?? "" })}>
      {(module) => (
        <>
          <header class="module-heading">
            <h1>{module.fqn}</h1>
            <p class="muted mono">
              {module.parent === null ? "Everything under CommDebugMode" : module.type}
            </p>
          </header>
          <nav class="tabs" aria-label="Parts of the module">
            {tabs.map((name) => (
              <Link
                key={name}
                to={{ ...place, tab: name, row: undefined }}
                aria-current={name === tab ? "page" : undefined}
              >
                {name ? PASS_TITLES[name] : "Summary"}
              </Link>
            ))}
          </nav>
          {tab ? (
            <Operations
              key={`${module.fqn} ${tab}`}
              fqn={module.fqn}
              pass={tab}
              noiseLevel={noiseLevel}
            />
          ) : (
            <ModuleSummary key={module.fqn} module={module} />
          )}
        </>
      )}
    </Await>
  );
}

function ModuleSummary({ module }: { module: Detail }) {
  const { odd, fold, total, own, causes, parameters } = module;
  return (
    <Page>
      {odd && <Notice severity="warning" text={`The odd one out. ${odd}`} />}
      <div class="section">
        {total > 0 ? (
          <CollectiveTable counts={module} own={own} />
        ) : (
          <p>No collective ran in this module.</p>
        )}
        {total > 0 && own.total === 0 && <p class="muted">All ran in the modules inside it.</p>}
        {fold && (
          <p class="muted">
            One of {formatCount(fold.count)} identical layers: {fold.title}.
          </p>
        )}
      </div>
      <Section title="What led to its own collectives" of={causes}>
        <Each items={causes} first={10} in="ul" class="entries">
          {(cause) => (
            <li>
              <Cause cause={cause} when={`${formatCount(cause.count)} × ${cause.pass}`} />
            </li>
          )}
        </Each>
      </Section>
      <Section of={parameters} title={<Prose text="Parameters and their placements" />}>
        <Each items={parameters} first={6} in="div" class="placements">
          {(parameter) => <Placement {...parameter} />}
        </Each>
        <Prose
          in="p"
          class="muted"
          text="A dump does not name a parameter's mesh. Where one is named here, it is inferred from the module's operations."
        />
      </Section>
    </Page>
  );
}
