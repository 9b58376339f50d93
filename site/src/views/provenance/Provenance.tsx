import "./Provenance.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Empty } from "../../components/Empty.tsx";
import { Filter, useFiltered } from "../../components/Filter.tsx";
import { List } from "../../components/List.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Select } from "../../components/Select.tsx";
import { Split } from "../../components/Split.tsx";
import { TWO_LINE_HEIGHT, TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { ListedOutput, Kernel, TracedOutput } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { briefLocation, formatId, formatShown } from "../../text/format.ts";
import { KernelFacts } from "./KernelFacts.tsx";
import { Panes } from "./Panes.tsx";
import { spotAt } from "./place.ts";
import { keyOf, relatedTo, spotsOf } from "./strands.ts";

export function Provenance() {
  const { artifact, compile } = useNavigation().place;
  return (
    <Await result={useQuery({ query: "provenance" })}>
      {({ outputs, notes }) => {
        const output =
          outputs.find(({ code }) => code === artifact) ??
          outputs.find((each) => compile === undefined || each.compile?.key === compile);
        return output ? (
          <Output outputs={outputs} code={output.code} />
        ) : (
          <Empty
            text={`This ${outputs.length > 0 ? "compile" : "log"} has no generated code.`}
            notes={notes}
          />
        );
      }}
    </Await>
  );
}

function Output({ outputs, code }: { outputs: ListedOutput[]; code: string }) {
  return (
    <Await result={useQuery({ query: "provenance_strands", code })}>
      {(traced) => <Traced outputs={outputs} traced={traced} />}
    </Await>
  );
}

function Traced({ outputs, traced }: { outputs: ListedOutput[]; traced: TracedOutput }) {
  const { place, goTo } = useNavigation();
  const { tab, item, filter } = place;
  const { code, kernels, strands, notes } = traced;
  const rows = useFiltered(kernels, textsOf);

  const { kernel, marked } = useMemo(() => {
    const spot = spotAt({ tab, item });
    if (spot) {
      const related = relatedTo(strands, [spot]);
      const isRelated = ({ calls }: Kernel) => calls.some((line) => related.code.includes(line));
      return { kernel: kernels.find(isRelated), marked: related };
    }
    const named = kernels.find((each) => keyOf(each) === item) ?? rows[0];
    return { kernel: named, marked: relatedTo(strands, named ? spotsOf(named) : []) };
  }, [kernels, strands, rows, tab, item]);

  const list = (
    <>
      <div class="toolbar">
        <Select
          label="Generated code"
          value={code}
          options={outputs.map((output) => [output.code, titleOf(output)])}
          onChoose={(artifact) => goTo({ view: "provenance", artifact })}
          class="grow"
        />
      </div>
      <Filter label="Filter by op or line" count={formatShown(rows.length, kernels.length)} />
      <List
        label="Kernels, in the order that they run"
        rows={rows}
        rowHeight={TWO_LINE_HEIGHT}
        selected={kernel ? rows.indexOf(kernel) : -1}
        placeOf={(row) => ({ view: "provenance", artifact: code, item: keyOf(row) })}
      >
        {(row) => <Row kernel={row} />}
      </List>
    </>
  );

  return (
    <Split
      view="provenance"
      label="kernels"
      list={list}
      chosen={item !== undefined}
      back={{ view: "provenance", artifact: code, filter }}
    >
      <header class="kernel-facts lines">
        <Notes notes={notes} />
        <KernelFacts kernel={kernel} code={code} />
      </header>
      <Panes traced={traced} marked={marked} />
    </Split>
  );
}

function Row({ kernel: { name, handle, ops, sources } }: { kernel: Kernel }) {
  return (
    <TwoLineRow
      title={
        <span class="mono" title={name}>
          {name}
        </span>
      }
      figure={handle !== null && <span class="muted">:{handle}</span>}
      detail={ops.map((op) => op.replace(/^aten\./, "")).join(", ")}
      aside={sources[0] && briefLocation(sources[0])}
    />
  );
}

function titleOf({ compile, pass, language, code }: ListedOutput): string {
  const kind = pass ?? (language === "cpp" ? "AOTInductor" : "code");
  if (!compile) return `${kind} · ${code}`;
  return [compile.process, formatId(compile.id), compile.title, "·", kind].join(" ");
}

function textsOf(kernel: Kernel) {
  const sources = kernel.sources.flatMap((frame) => [briefLocation(frame), frame.code]);
  return [keyOf(kernel), ...kernel.ops, ...kernel.nodes, ...sources];
}
