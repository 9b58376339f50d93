import "./Shapes.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Badge } from "../../components/Badge.tsx";
import { CompileChip, ProcessTag } from "../../components/Compile.tsx";
import { Empty } from "../../components/Empty.tsx";
import { Filter } from "../../components/Filter.tsx";
import { List } from "../../components/List.tsx";
import { Split } from "../../components/Split.tsx";
import { TWO_LINE_HEIGHT, TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { Answer } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { formatId, formatShown, plural } from "../../text/format.ts";
import { type CompileShapes, shapesByCompile } from "./by-compile.ts";
import { ShapeDetail } from "./ShapeDetail.tsx";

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
  const { compile: linked, filter } = useNavigation().place;
  const all = useMemo(() => shapesByCompile(answer), [answer]);
  const rows = useMemo(() => {
    const matches = matcher(filter);
    return all.filter((shapes) => matches(searchText(shapes)));
  }, [all, filter]);
  const chosen = linked === undefined ? rows[0] : all.find(({ key }) => key === linked);

  const list = (
    <>
      <Filter label="Filter by function or symbol" count={formatShown(rows.length, all.length)} />
      <List
        label="Compiles with symbols, those in trouble first"
        rows={rows}
        rowHeight={TWO_LINE_HEIGHT}
        selected={chosen ? rows.indexOf(chosen) : -1}
        placeOf={({ key }) => ({ view: "shapes", compile: key })}
      >
        {(shapes) => <Row shapes={shapes} />}
      </List>
    </>
  );

  return (
    <Split view="shapes" label="compiles" list={list} chosen={linked !== undefined}>
      {chosen ? (
        <ShapeDetail key={chosen.key} shapes={chosen} notes={answer.notes} />
      ) : (
        <p class="placeholder">
          {linked === undefined
            ? "Nothing matches the filter."
            : "The log records no symbols for this compile, as happens when every size is static."}
        </p>
      )}
    </Split>
  );
}

function Row({ shapes: { compile, symbols, specialised, errors } }: { shapes: CompileShapes }) {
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

function searchText({ compile, symbols }: CompileShapes): string {
  const names = symbols.flatMap(({ symbol, source }) => [symbol, source]);
  return [compile && `${formatId(compile.id)} ${compile.title}`, ...names].join(" ");
}
