import { CopyButton } from "../components/CopyButton.tsx";
import type { Summary } from "../engine/api.ts";
import { useLog, useNavigation } from "../session/context.ts";
import { baseName, formatBytes, plural } from "../text/format.ts";
import { COMPILE_LOGS } from "../views/formats.ts";
import { Brand } from "./Brand.tsx";
import { choose } from "./FileInput.tsx";
import { Help } from "./Help.tsx";
import { PaletteButton } from "./palette/PaletteButton.tsx";

export function logTitle({ files }: Summary): string {
  const [only] = files;
  return only && files.length === 1 ? baseName(only.name) : plural(files.length, "file");
}

export function TopBar() {
  const { summary } = useLog();
  const { place, hrefTo } = useNavigation();
  const bytes = summary.files.reduce((sum, file) => sum + file.bytes, 0);
  return (
    <header class="toolbar top-bar">
      <a class="brand" href="#" title="Back to the start page">
        <Brand />
      </a>
      <p class="clip grow">
        {logTitle(summary)}
        <span class="muted">
          {` · ${formatBytes(bytes)}`}
          {summary.torch_version && ` · PyTorch ${summary.torch_version}`}
        </span>
      </p>
      {summary.processes.length > 1 && <ProcessSelector />}
      <PaletteButton />
      <CopyButton label="Copy link" text={() => new URL(hrefTo(place), location.href).href} />
      <button type="button" class="button" onClick={() => choose("files")}>
        Open…
      </button>
      <Help />
    </header>
  );
}

function ProcessSelector() {
  const { format, processes } = useLog().summary;
  const areDumps = format === "comm_debug";
  const { place, goTo } = useNavigation();
  return (
    <select
      class="field"
      aria-label="Process"
      value={place.process ?? ""}
      onChange={({ currentTarget }) =>
        goTo({
          view: place.view,
          filter: place.filter,
          item: areDumps ? place.item : undefined,
          process: currentTarget.value || undefined,
        })
      }
    >
      <option value="">
        All {processes.length} {areDumps ? "dumps" : "processes"}
      </option>
      {processes.map(({ label, compiles }) => (
        <option key={label} value={label}>
          {COMPILE_LOGS.includes(format) ? `${label} (${plural(compiles, "compile")})` : label}
        </option>
      ))}
    </select>
  );
}
