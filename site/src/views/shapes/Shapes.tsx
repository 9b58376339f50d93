import "./Shapes.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Badge } from "../../components/Badge.tsx";
import { CompileChip, ProcessTag } from "../../components/Compile.tsx";
import { Empty } from "../../components/Empty.tsx";
import { ListAndDetail, type Listing } from "../../components/ListAndDetail.tsx";
import { TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { Answer } from "../../engine/api.ts";
import { useQuery } from "../../session/context.ts";
import { formatId, plural } from "../../text/format.ts";
import { type CompileShapes, shapesByCompile } from "./by-compile.ts";
import { ShapeDetail } from "./ShapeDetail.tsx";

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

export function Shapes() {
  return (
    <Await result={useQuery({ query: "shapes" })}>
      {(answer) =>
        answer.compiles.length + answer.data_dependent.length > 0 ? (
          <ShapedCompiles answer={answer} />
        ) : (
          <Empty text="This log records no symbols for dynamic sizes." notes={answer.notes} />
        )
      }
    </Await>
  );
}

function ShapedCompiles({ answer }: { answer: Answer<"shapes"> }) {
  const all = useMemo(() => shapesByCompile(answer), [answer]);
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
