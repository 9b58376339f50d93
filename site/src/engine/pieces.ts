// The parts of graphs that were compiled apart from the rest.
import type { Artifact, CompileRef } from "./api.ts";

export interface Piece {
  /** Selects this entry in a link. */
  id: string;
  name: string;
  splitter: "vllm" | "ddp" | "regional";
  /** Which of a vLLM server's models. */
  model: string | null;
  compile: CompileRef | null;
  /** One for each range that vLLM compiled it for. Other pieces have one, with no range. */
  variants: {
    range: string | null;
    first_size: number | null;
    last_size: number | null;
    artifacts: Artifact[];
  }[];
}

export interface PiecesQueries {
  pieces: [object, { pieces: Piece[] }];
}
