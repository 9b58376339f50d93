import { Button } from "./Button.tsx";
export function ZoomButtons({ zoomIn, zoomOut }: Record<"zoomIn" | "zoomOut", () => void>) {
  return (
    <>
      <Button class="square" aria-label="Zoom in" onClick={zoomIn}>
        +
      </Button>
      <Button class="square" aria-label="Zoom out" onClick={zoomOut}>
        −
      </Button>
    </>
  );
}
