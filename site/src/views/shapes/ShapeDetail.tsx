import { Badge } from "../../components/Badge.tsx";
import { Each } from "../../components/Batches.tsx";
import { CompileLink } from "../../components/Compile.tsx";
import { Facts } from "../../components/Facts.tsx";
import { QuotedPlace, SourceLine } from "../../components/Frames.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { Remedy } from "../../components/Remedy.tsx";
import { Term } from "../../components/Term.tsx";
import type { ShapeGuard, ShapeSymbol } from "../../engine/api.ts";
import { plural } from "../../text/format.ts";
import type { CompileShapes } from "./by-compile.ts";

export function ShapeDetail({ shapes, notes }: { shapes: CompileShapes; notes: string[] }) {
  const { compile, symbols, errors } = shapes;
  const specialisedFirst = symbols.toSorted(
    (a, b) => Number(b.specialised !== null) - Number(a.specialised !== null),
  );
  return (
    <Page>
      <h1>{compile ? <CompileLink compile={{ ...compile, seconds: null }} /> : "Export"}</h1>
      <Each items={errors} first={10}>
        {(error) => <DataDependent error={error} />}
      </Each>
      {symbols.length > 0 && (
        <Section title={<Prose text={plural(symbols.length, "symbol")} />}>
          <Each items={specialisedFirst} first={40} in="ol" class="entries">
            {(symbol) => <SymbolEntry {...symbol} />}
          </Each>
        </Section>
      )}
      <Notes notes={notes} />
    </Page>
  );
}

function DataDependent({ error }: { error: CompileShapes["errors"][number] }) {
  const { expression, assumed, place, next_step } = error;
  const outcome = assumed === null ? "could not be decided" : `was assumed to be \`${assumed}\``;
  return (
    <Section title={<Prose text={`\`${expression}\` is data-dependent, and ${outcome}`} />}>
      {place && <SourceLine frame={place} />}
      <Remedy text={next_step} />
    </Section>
  );
}

function SymbolEntry({ symbol, source, example, range, place, guards, specialised }: ShapeSymbol) {
  const facts: Parameters<typeof Facts>[0]["facts"] = [];
  if (specialised?.place) facts.push(["Specialised at", <QuotedPlace frame={specialised.place} />]);
  facts.push([
    "Range",
    <>
      {range}
      {example !== null && example !== range && (
        <span class="muted">; it was {example} while compiling</span>
      )}
    </>,
  ]);
  if (place) facts.push(["First used at", <QuotedPlace frame={place} />]);
  if (guards.length > 0) facts.push([<Term name="guard">Guards</Term>, <Guards guards={guards} />]);

  return (
    <li class="symbol">
      <h3 class="inline">
        <span class="mono symbol-name">{symbol}</span>
        {source === null ? (
          <span class="muted">known only at run time</span>
        ) : (
          <span class="mono">{source}</span>
        )}
        {specialised && (
          <Badge tone="warning">
            <Term name="specialised">specialised</Term> to {specialised.value}
          </Badge>
        )}
      </h3>
      <Facts facts={facts} />
    </li>
  );
}

function Guards({ guards }: { guards: ShapeGuard[] }) {
  return (
    <div class="lines">
      <Each items={guards} first={5}>
        {({ expression, readable, place }) => (
          <div>
            <pre title={expression}>{readable}</pre>
            {place && <QuotedPlace frame={place} />}
          </div>
        )}
      </Each>
    </div>
  );
}
