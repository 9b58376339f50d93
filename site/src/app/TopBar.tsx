import { Button, CopyButton } from "../components/Button.tsx";
import { type Option, Select } from "../components/Select.tsx";
import type { Summary } from "../engine/api.ts";
import { useLog, useNavigation } from "../session/context.ts";
import { totalBytes } from "../session/files.ts";
import { baseName, formatBytes, plural } from "../text/format.ts";
import { Brand } from "./Brand.tsx";
import { choose } from "./FileInput.tsx";
import { Help } from "./Help.tsx";
import { OpenFiles } from "./OpenFiles.tsx";
import { PaletteButton } from "./palette/PaletteButton.tsx";

export function logTitle({ files }: Summary): string {
  const [only] = files;
  return only && files.length === 1 ? baseName(only.name) : plural(files.length, "file");
}

export function TopBar() {
  const { summary } = useLog();
  const { place, hrefTo } = useNavigation();
  const bytes = totalBytes(summary.files);
  return (
    <header class="toolbar top-bar">
      <a class="brand" href="#" title="Back to the start page">
        <Brand />
      </a>
      <OpenFiles>
        {logTitle(summary)}
        <span class="muted">
          {` · ${formatBytes(bytes)}`}
          {summary.torch_version && ` · PyTorch ${summary.torch_version}`}
        </span>
      </OpenFiles>
      {summary.processes.length > 1 && <ProcessSelector />}
      <PaletteButton />
      <CopyButton label="Copy link" text={() => new URL(hrefTo(place), location.href).href} />
      <Button onClick={() => choose("files")}>Open…</Button>
      <Help />
    </header>
  );
}

function ProcessSelector() {
  const { processes } = useLog().summary;
  const { place, goTo } = useNavigation();
  const areDumps = processes.every(
    ({ has }) => has.includes("modules") && !has.includes("compiles"),
  );
  const options = processes.map(({ label, has, compiles }): Option => [
    label,
    has.includes("compiles") ? `${label} (${plural(compiles, "compile")})` : label,
  ]);
  // A module has the same name in every dump, so it stays selected.
  const item = place.view === "modules" ? place.item : undefined;
  return (
    <Select
      label="Process"
      value={place.process ?? ""}
      options={[["", `All ${processes.length} ${areDumps ? "dumps" : "processes"}`], ...options]}
      onChoose={(label) =>
        goTo({ view: place.view, filter: place.filter, item, process: label || undefined })
      }
    />
  );
}
