export function ZoomButtons({ zoomIn, zoomOut }: Record<"zoomIn" | "zoomOut", () => void>) {
  return (
    <>
      <button type="button" class="button square" aria-label="Zoom in" onClick={zoomIn}>
        +
      </button>
      <button type="button" class="button square" aria-label="Zoom out" onClick={zoomOut}>
        −
      </button>
    </>
  );
}
