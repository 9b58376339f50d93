// The core's queries. Their types are generated from its schema; these are the ways to name them.
import type {
  CommOperationsRequest,
  PassCounts,
  Queries,
  Strand,
  Summary,
} from "./api.generated.ts";

export type * from "./api.generated.ts";

export type Query = keyof Queries;
export type Request<Q extends Query> = { query: Q } & Queries[Q][0];
export type Answer<Q extends Query> = Queries[Q][1];

export type Facet = Summary["has"][number];
export type Pass = CommOperationsRequest["pass"];
export type Collectives = PassCounts["forward"];
export type Stage = keyof Strand;
