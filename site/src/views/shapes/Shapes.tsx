import "./Shapes.css";
import { useMemo } from "preact/hooks";
import { type Answered, withAnswer } from "../../components/Await.tsx";
import { Badge } from "../../components/Badge.tsx";
import { Each } from "../../components/Batches.tsx";
import { CompileChip, CompileLink, ProcessTag } from "../../components/Compile.tsx";
import { QuotedPlace, SourceLine } from "../../components/Frames.tsx";
import { TwoLineRow } from "../../components/List.tsx";
import { ListAndDetail, type Listing } from "../../components/ListAndDetail.tsx";
import { Empty, Notes, Remedy } from "../../components/Notice.tsx";
import { Facts, Page, Section } from "../../components/Page.tsx";
import { Prose, Term } from "../../components/Prose.tsx";
import type { ShapeGuard, ShapeSymbol } from "../../engine/api.ts";
import { formatId, plural } from "../../text/format.ts";
import { type CompileShapes, shapesByCompile } from "./by-compile.ts";

const COMPILES: Listing<CompileShapes> = {
  view: "shapes",
  nouns: "compiles",
  label: "Compiles with symbols, those in trouble first",
  filterLabel: "Filter by function or symbol",
  missing: "The log records no symbols for this compile, as happens when every size is static.",
  idOf: ({ key }) => key,
  textsOf: ({ compile, symbols }) => [
    compile && `${formatId(compile.id)} ${compile.title}`,
    ...symbols.flatMap(({ symbol, source }) => [symbol, source]),
  ],
  parameter: "compile",
};

export const Shapes = withAnswer({ query: "shapes" }, ShapedCompiles);

function ShapedCompiles({ answer }: Answered<"shapes">) {
  const all = useMemo(() => shapesByCompile(answer), [answer]);
  if (all.length === 0)
    return <Empty text="This log records no symbols for dynamic sizes." notes={answer.notes} />;
  return (
    <ListAndDetail listing={COMPILES} items={all} row={compileRow}>
      {(shapes) => <ShapeDetail shapes={shapes} notes={answer.notes} />}
    </ListAndDetail>
  );
}

function compileRow({ compile, symbols, specialised, errors }: CompileShapes) {
  return (
    <TwoLineRow
      title={
        <>
          {compile && <CompileChip compile={compile} />} {compile?.title ?? "Export"}
        </>
      }
      figure={compile && <ProcessTag compile={compile} />}
      detail={plural(symbols.length, "symbol")}
      aside={
        errors.length > 0 ? (
          <Badge tone="error">data-dependent</Badge>
        ) : (
          specialised > 0 && <Badge tone="warning">{specialised} specialised</Badge>
        )
      }
    />
  );
}

function ShapeDetail({ shapes, notes }: { shapes: CompileShapes; notes: string[] }) {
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
      <Section of={symbols} title={<Prose text={plural(symbols.length, "symbol")} />}>
        <Each items={specialisedFirst} first={40} in="ol" class="entries">
          {(symbol) => <SymbolEntry {...symbol} />}
        </Each>
      </Section>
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
