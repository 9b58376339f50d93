import type { BreakSite, Frame } from "../engine/api.ts";
import { useQuery } from "../session/context.ts";
import { Stack } from "./Frames.tsx";
import { Fold } from "./Page.tsx";

export function UserStack({ site }: { site: BreakSite }) {
  return <FoldedStack title="Your stack" site={site} frames={site.user_stack} />;
}

export function CompilerStack({ site }: { site: BreakSite }) {
  const { value, stale } = useQuery({ query: "compiler_stack", id: site.id });
  return value && !stale ? (
    <FoldedStack title="Compiler stack" site={site} frames={value.stack} />
  ) : null;
}

function FoldedStack({ title, site, frames }: { title: string; site: BreakSite; frames: Frame[] }) {
  if (frames.length === 0) return <p class="muted">{title}: not in this log.</p>;
  return (
    <Fold title={title} id={title + site.id}>
      <Stack frames={frames} />
    </Fold>
  );
}
