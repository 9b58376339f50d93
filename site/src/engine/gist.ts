// A log in a GitHub gist, as docs/gist-format.md describes it. The caller does the HTTP.

/** The body of `POST /gists`. */
export interface NewGist {
  description: string;
  public: false;
  files: Record<string, { content: string }>;
}

/** The bodies of `urls`, joined in order, are the file. Feed them to the core like any other. */
export interface GistFile {
  name: string;
  /** Of the bodies together. */
  size: number;
  urls: string[];
}

export interface GitHubResponse {
  action: "create" | "read";
  status: number;
  /** Names in lower case. */
  headers: Record<string, string>;
  /** Seconds since 1970, to tell how long a rate limit lasts. */
  now: number;
}

export interface GistQueries {
  /** The id for `GET /gists/ID`, or null if `url` is not the address of a gist's page. */
  id: [{ url: string }, { id: string | null }];
  /** The bytes are a gzipped log. Throws if it is too large. */
  pack: [{ fingerprint: string }, NewGist];
  /** The bytes are the body of `GET /gists/ID`. Throws if a part is missing. */
  files: [object, { files: GistFile[] }];
  /** The bytes are the body of a response that was not a success. */
  refusal: [GitHubResponse, { message: string }];
}

export type GistRequest<Q extends keyof GistQueries> = { query: Q } & GistQueries[Q][0];
export type GistAnswer<Q extends keyof GistQueries> = GistQueries[Q][1];
