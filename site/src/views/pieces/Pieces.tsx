import { ArtifactTable } from "../../components/ArtifactTable.tsx";
import { type Answered, withAnswer } from "../../components/Await.tsx";
import { CompileChip, CompileLink, ProcessTag } from "../../components/Compile.tsx";
import { TwoLineRow } from "../../components/List.tsx";
import { ListAndDetail, type Listing } from "../../components/ListAndDetail.tsx";
import { Empty } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import type { Piece } from "../../engine/api.ts";
import { formatId, plural } from "../../text/format.ts";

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

const PIECES: Listing<Piece> = {
  view: "pieces",
  nouns: "pieces",
  label: "Pieces, in log order",
  filterLabel: "Filter by name, compile or range",
  missing: "The linked piece is not here.",
  idOf: ({ id }) => id,
  textsOf: ({ name, model, splitter, compile, variants }) => [
    compile && formatId(compile.id),
    name,
    model,
    SPLITTERS[splitter].label,
    ...variants.map(({ range }) => range),
  ],
};

export const Pieces = withAnswer({ query: "pieces" }, PieceList);

function PieceList({ answer: { pieces } }: Answered<"pieces">) {
  if (pieces.length === 0) return <Empty text="No graph here was compiled in pieces." />;
  return (
    <ListAndDetail listing={PIECES} items={pieces} row={pieceRow}>
      {(piece) => <PieceDetail piece={piece} />}
    </ListAndDetail>
  );
}

function pieceRow({ name, compile, splitter, model, variants }: Piece) {
  return (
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
