import { useState } from "preact/hooks";
import { Button } from "../../components/Button.tsx";
import { useShortcuts } from "../../components/use-shortcuts.ts";
import { usePromise } from "../../session/use-promise.ts";

let loading: Promise<typeof import("./Palette.tsx")> | undefined;

export function PaletteButton() {
  const [isOpen, setOpen] = useState(false);
  useShortcuts({ "Mod+k": () => setOpen(!isOpen) });
  return (
    <>
      <Button
        title="Shortcut: Ctrl K"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setOpen(true)}
      >
        Go to…
      </Button>
      {isOpen && <LazyPalette onClose={() => setOpen(false)} />}
    </>
  );
}

function LazyPalette({ onClose }: { onClose: () => void }) {
  const { value } = usePromise((loading ??= import("./Palette.tsx")));
  return value ? <value.Palette onClose={onClose} /> : null;
}
