import { useMemo } from "preact/hooks";
import { ArtifactTable } from "../../components/ArtifactTable.tsx";
import { Await } from "../../components/Await.tsx";
import { CompileChip, CompileLink, ProcessTag } from "../../components/Compile.tsx";
import { Empty } from "../../components/Empty.tsx";
import { Filter } from "../../components/Filter.tsx";
import { List } from "../../components/List.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Split } from "../../components/Split.tsx";
import { TWO_LINE_HEIGHT, TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { Piece } from "../../engine/pieces.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { formatId, formatShown, plural } from "../../text/format.ts";

const SPLITTERS: Record<Piece["splitter"], { label: string; why: string }> = {
  vllm: {
    label: "vLLM",
    why: "vLLM cuts the graph at attention, and compiles each piece for each range of token counts.",
  },
  ddp: {
    label: "DDP",
    why: "DDP cuts the graph at its buckets, so that gradients are reduced while backward goes on.",
  },
  regional: { label: "Region", why: "Inductor compiled this region apart from the rest." },
};

export function Pieces() {
  return (
    <Await result={useQuery({ query: "pieces" })}>
      {({ pieces }) =>
        pieces.length > 0 ? (
          <PieceList pieces={pieces} />
        ) : (
          <Empty text="No graph here was compiled in pieces." />
        )
      }
    </Await>
  );
}

function PieceList({ pieces }: { pieces: Piece[] }) {
  const { item, filter } = useNavigation().place;
  const rows = useMemo(() => {
    const matches = matcher(filter);
    return pieces.filter((piece) => matches(searchText(piece)));
  }, [pieces, filter]);
  const chosen = item === undefined ? rows[0] : pieces.find(({ id }) => id === item);

  const list = (
    <>
      <Filter
        label="Filter by name, compile or range"
        count={formatShown(rows.length, pieces.length)}
      />
      <List
        label="Pieces, in log order"
        rows={rows}
        rowHeight={TWO_LINE_HEIGHT}
        selected={chosen ? rows.indexOf(chosen) : -1}
        placeOf={({ id }) => ({ view: "pieces", item: id })}
      >
        {({ name, compile, splitter, model, variants }) => (
          <TwoLineRow
            title={
              <>
                {compile && <CompileChip compile={compile} />} <span class="mono">{name}</span>
              </>
            }
            figure={compile && <ProcessTag compile={compile} />}
            detail={[SPLITTERS[splitter].label, model].filter(Boolean).join(", ")}
            aside={splitter === "vllm" && plural(variants.length, "range")}
          />
        )}
      </List>
    </>
  );

  return (
    <Split view="pieces" label="pieces" list={list} chosen={item !== undefined}>
      {chosen ? (
        <PieceDetail key={chosen.id} piece={chosen} />
      ) : (
        <p class="placeholder">
          {item === undefined ? "Nothing matches the filter." : "The linked piece is not here."}
        </p>
      )}
    </Split>
  );
}

function PieceDetail({ piece: { name, splitter, compile, variants } }: { piece: Piece }) {
  return (
    <Page>
      <div class="section">
        <h1>{name}</h1>
        <p class="muted">{SPLITTERS[splitter].why}</p>
        {compile && <CompileLink compile={compile} />}
      </div>
      {variants.map(({ range, artifacts }) => (
        <Section title={range ? `For ${range}` : "Artifacts"}>
          <ArtifactTable artifacts={artifacts} />
        </Section>
      ))}
    </Page>
  );
}

function searchText({ name, model, splitter, compile, variants }: Piece): string {
  const ranges = variants.map(({ range }) => range);
  return [compile && formatId(compile.id), name, model, SPLITTERS[splitter].label, ...ranges].join(
    " ",
  );
}
