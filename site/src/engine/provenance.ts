// The queries about FX graphs and the code generated from them. Lines count from 1.
import type { CompileRef, Frame } from "./api.ts";

/** One run of Inductor, with the names of its artifacts. */
export interface InductorOutput {
  compile: CompileRef | null;
  /** `forward`, `backward` or `inference`. */
  pass: string | null;
  language: "python" | "cpp";
  pre_grad: string | null;
  post_grad: string | null;
  code: string;
}

export interface Kernel {
  name: string;
  /** Tells the calls of one kernel apart. */
  handle: number | null;
  /** Lines of the code, as is `definition`. */
  calls: number[];
  definition: number | null;
  ops: string[];
  nodes: string[];
  sources: Frame[];
}

export type Stage = "pre_grad" | "post_grad" | "code" | "source";

/** One computation as each stage has it: lines of artifacts, and indices into `sources`. */
export type Strand = Record<Stage, number[]>;

export interface TracedOutput extends InductorOutput {
  has_node_map: boolean;
  kernels: Kernel[];
  sources: Frame[];
  strands: Strand[];
  notes: string[];
}

export interface FxNode {
  kind: "input" | "attribute" | "call" | "output";
  name: string;
  op: string | null;
  /** What the model calls an input: `layers.0.weight`. */
  parameter: string | null;
  /** `type` without strides and device. */
  shape: string | null;
  type: string | null;
  line: number;
  /** Indices of earlier nodes. */
  inputs: number[];
  place: Frame | null;
  group: number;
}

export interface FxGroup {
  kind: "module" | "source_line" | "stretch";
  label: string;
  /** An earlier group. Only the first, which is the whole graph, has none. */
  parent: number | null;
}

export interface FxGraph {
  name: string;
  /** The artifact's graph and its subgraphs. */
  parts: string[];
  part: number;
  nodes: FxNode[];
  groups: FxGroup[];
}

export interface ProvenanceQueries {
  provenance: [object, { outputs: InductorOutput[]; notes: string[] }];
  provenance_strands: [{ code: string }, TracedOutput];
  fx_graph: [{ name: string; part: number }, FxGraph];
}
