/** One build of the site. Every file's name but the page's own changes with its content. */
export interface Release {
  id: string;
  /** The integrity hash of each, by its path from the page. Samples are not among them. */
  files: Record<string, string>;
}
