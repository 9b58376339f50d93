// The answers about CommDebugMode dumps. Each is of the first dump that `process` selects.

/** How often each collective ran, by PyTorch's name for it. */
export type Collectives = Record<string, number>;
export type Pass = "forward" | "backward" | "checkpointing";

export interface PassCounts {
  forward: Collectives;
  backward: Collectives;
  /** Those of `backward` that recompute the forward pass. Null below noise level 2. */
  checkpointing: Collectives | null;
  total: number;
}

/** Its counts include its descendants'. */
export interface Module extends PassCounts {
  fqn: string;
  own: PassCounts;
  /** Without its parent's. */
  name: string;
  type: string | null;
  parent: string | null;
  depth: number;
  /** The identical layers that it is one of. */
  fold: { title: string; first: string; count: number } | null;
  /** How it differs from the layers beside it. */
  odd: string | null;
}

export interface Comm {
  verdict: string;
  collectives: Collectives;
  passes: PassCounts;
  noise_level: number;
  /** Modules by their own collectives, most first. `fqn` is the first that `pattern` stands for. */
  sources: ({
    pattern: string;
    fqn: string;
    modules: number;
  } & PassCounts)[];
  dumps: {
    label: string;
    rank: number | null;
    file: string;
    noise_level: number;
    modules: number;
    collectives: Collectives;
    passes: PassCounts;
  }[];
  notes: string[];
  /** Left out of a `brief` answer. */
  modules?: Module[];
}

export interface OutlineRow extends Module {
  /** It stands for all of its fold, with the counts of one. */
  is_folded: boolean;
  has_children: boolean;
  is_open: boolean;
}

export interface IcicleCell {
  fqn: string;
  name: string;
  depth: number;
  start: number;
  weight: number;
  /** Siblings too narrow to draw apart, of which this is the first. */
  merged: number;
  is_odd: boolean;
}

export interface Operation {
  name: string;
  operands: { shape: string; sizes: number[]; placements: string }[];
  mesh: string | null;
}

export interface CollectiveCause {
  collective: string;
  operation: Operation | null;
  from: string | null;
  to: string | null;
  message: string;
  inferred: true;
}

export interface ModuleDetail extends Module {
  file: string;
  line: number;
  /** A dump lacks a parameter's mesh: this is one that the module's operations use. */
  parameters: { name: string; placements: string; mesh: string | null }[];
  causes: (CollectiveCause & {
    pass: Pass;
    count: number;
  })[];
}

export interface ListedOperation extends Operation {
  position: number;
  /** For a collective. */
  cause: CollectiveCause | null;
}

export interface Layout {
  /** A dimension of unknown size is drawn two wide. */
  mesh: { name: string | null; size: number | null }[];
  device: string | null;
  sentences: string[];
  is_partial: boolean;
  /** In row-major order; only the first few along each dimension of a large mesh. */
  devices: {
    coordinates: number[];
    cuts: { dimension: number; index: number; count: number }[];
    slice: string | null;
  }[];
}

export interface DumpDifference {
  /** A pattern, if it stands for several `modules`. The cells are then of the first. */
  fqn: string;
  modules: number;
  in_collectives: boolean;
  in_placements: boolean;
  /** For each column; null where the module was not called. */
  cells: ({
    fqn: string;
    own: PassCounts;
    parameters: { name: string; placements: string }[];
  } | null)[];
}

export interface DumpComparison {
  /** Dumps that agree share one. The largest is first. */
  columns: { labels: string[]; passes: PassCounts }[];
  /** Of rows, and of the modules that they stand for. */
  total: number;
  modules: number;
  differences: DumpDifference[];
}

interface Page {
  from?: number;
  limit?: number;
}

export interface CommQueries {
  comm: [{ brief?: boolean }, Comm];
  comm_outline: [
    Page & {
      filter?: string;
      collective?: string;
      /** Modules that are not open or closed as they are at first. */
      toggled?: string[];
      /** The `first` of each fold that is shown layer by layer. */
      unfolded?: string[];
      all_open?: boolean;
      all_unfolded?: boolean;
      /**
       * A module to give a row. The answer has its position, and the two lists as that left them.
       */
      reveal?: string;
    },
    {
      total: number;
      position: number | null;
      toggled: string[];
      unfolded: string[];
      rows: OutlineRow[];
    },
  ];
  comm_icicle: [
    {
      root?: string;
      pass?: Pass;
      collective?: string;
    },
    { cells: IcicleCell[] },
  ];
  comm_module: [{ fqn: string }, ModuleDetail];
  comm_operations: [
    Page & {
      fqn: string;
      pass: Pass;
      noise_level?: number;
      collective?: string;
    },
    {
      total: number;
      operations: ListedOperation[];
    },
  ];
  comm_layout: [
    {
      placements: string;
      mesh?: string;
      shape?: string;
    },
    Layout,
  ];
  /** `folded` gives one row to layers that differ alike. */
  comm_comparison: [Page & { folded?: boolean }, DumpComparison];
}
