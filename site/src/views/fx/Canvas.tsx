import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, ZoomButtons } from "../../components/Button.tsx";
import { useShortcuts } from "../../components/use-shortcuts.ts";
import { Figure } from "./Figure.tsx";
import type { Drawing, Rectangle } from "./layout.ts";
import type { DrawnScene } from "./use-drawing.ts";
import { useViewport } from "./use-viewport.ts";

const KEY_ZOOM = 1.4;
const KEY_PAN = 80;
const LEAST_FIRST_ZOOM = 0.75;
/** To see the whole width is worth smaller text, down to this. */
const LEAST_FITTING_ZOOM = 0.4;

interface Props extends DrawnScene {
  /** Ids of the scene's items. */
  selected: number | undefined;
  /** Even if it is in view already. */
  centresSelection: boolean;
  matching: Set<number>;
  onPress: (id: number) => void;
}

/** A drawing that can be panned and zoomed. It keeps what is selected or pressed in view. */
export function Canvas({ scene, drawing, selected, centresSelection, matching, onPress }: Props) {
  const pane = useRef<HTMLDivElement>(null);
  const { size, zoom, inView, dragged, setCamera, pan, zoomBy } = useViewport(pane, drawing);

  const centreOn = ({ x, y, width, height }: Rectangle, to: number) =>
    setCamera({
      x: x + (width - size.width / to) / 2,
      y: y + (height - size.height / to) / 2,
      zoom: to,
    });
  const whole = { x: 0, y: 0, width: drawing.width, height: drawing.height };
  const fit = () =>
    centreOn(whole, Math.min(size.width / whole.width, size.height / whole.height, 1));

  function showStart() {
    const fitting = Math.min(size.width / whole.width, 1);
    const to = fitting >= LEAST_FITTING_ZOOM ? fitting : LEAST_FIRST_ZOOM;
    const [top] = scene.boxes
      .flatMap(({ id, isOpen }) => (isOpen ? [] : (drawing.rectangles.get(id) ?? [])))
      .sort((one, other) => one.y - other.y);
    const across = to > fitting && top ? top : whole;
    centreOn({ ...across, y: 0, height: size.height / to }, to);
  }

  const shown = useRef<{ drawing?: Drawing; selected?: number | undefined }>({});
  const pressed = useRef<number>(null);
  useLayoutEffect(() => {
    const before = shown.current;
    if (size.width === 0 || (before.drawing === drawing && before.selected === selected)) return;
    shown.current = { drawing, selected };
    const [was, now] = [before.drawing, drawing].map((each) =>
      each?.rectangles.get(pressed.current ?? -1),
    );
    const target = drawing.rectangles.get(selected ?? -1);
    if (was && now) {
      // What was pressed stays under the pointer, however the rest has moved.
      pan((now.x + now.width / 2 - was.x - was.width / 2) * zoom, (now.y - was.y) * zoom);
    } else if (target) {
      if (centresSelection || !contains(inView, target))
        centreOn(target, Math.max(zoom, LEAST_FIRST_ZOOM));
    } else if (before.drawing !== drawing) {
      showStart();
    }
    pressed.current = null;
  });

  const [zoomIn, zoomOut] = [() => zoomBy(KEY_ZOOM), () => zoomBy(1 / KEY_ZOOM)];
  useShortcuts({ "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": fit });
  const keys: Partial<Record<string, () => void>> = {
    ArrowUp: () => pan(0, -KEY_PAN),
    ArrowDown: () => pan(0, KEY_PAN),
    ArrowLeft: () => pan(-KEY_PAN, 0),
    ArrowRight: () => pan(KEY_PAN, 0),
    PageUp: () => pan(0, KEY_PAN - size.height),
    PageDown: () => pan(0, size.height - KEY_PAN),
    Home: showStart,
  };

  function onKeyDown(event: KeyboardEvent) {
    if (event.key in keys) event.preventDefault();
    keys[event.key]?.();
  }

  function onClick({ target }: MouseEvent) {
    const id = (target as Element).closest<SVGElement>("[data-id]")?.dataset.id;
    if (id === undefined || dragged.current) return;
    pressed.current = Number(id) === selected ? null : Number(id);
    onPress(Number(id));
  }

  return (
    <div class="fx-canvas">
      <div
        ref={pane}
        role="img"
        aria-label="The graph. Arrow keys pan it, and j and k step through its nodes."
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <svg viewBox={`${inView.x} ${inView.y} ${inView.width} ${inView.height}`}>
          <Figure {...{ scene, drawing, inView, zoom, selected, matching }} />
        </svg>
      </div>
      <div class="fx-zoom">
        <ZoomButtons zoomIn={zoomIn} zoomOut={zoomOut} />
        <Button onClick={fit}>Fit</Button>
      </div>
    </div>
  );
}

function contains(outer: Rectangle, { x, y, width, height }: Rectangle): boolean {
  return (
    x >= outer.x &&
    y >= outer.y &&
    x + width <= outer.x + outer.width &&
    y + height <= outer.y + outer.height
  );
}
