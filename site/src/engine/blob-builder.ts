/** Pieces move into a Blob, which the browser may keep on disk, once they add up to this. */
const SPILL_BYTES = 16 << 20;

/** Gathers a file that may be too large for memory. */
export class BlobBuilder {
  #kept = new Blob();
  #recent: Uint8Array<ArrayBuffer>[] = [];
  #size = 0;

  get size(): number {
    return this.#size;
  }

  /** Keeps `piece`, so it must not change afterwards. */
  append(piece: Uint8Array<ArrayBuffer>): void {
    this.#recent.push(piece);
    this.#size += piece.length;
    if (this.#size - this.#kept.size >= SPILL_BYTES) this.toBlob();
  }

  toBlob(): Blob {
    if (this.#recent.length > 0) this.#kept = new Blob([this.#kept, ...this.#recent]);
    this.#recent = [];
    return this.#kept;
  }
}
