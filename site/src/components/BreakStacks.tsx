import type { BreakSite, Frame } from "../engine/api.ts";
import { useQuery } from "../session/context.ts";
import { Stack } from "./Frames.tsx";
import { Fold } from "./Page.tsx";

export function UserStack({ site }: { site: BreakSite }) {
  return <FoldedStack title="Your stack" frames={site.user_stack} />;
}

export function CompilerStack({ site }: { site: BreakSite }) {
  const { value, stale } = useQuery({ query: "compiler_stack", id: site.id });
  return value && !stale ? <FoldedStack title="Compiler stack" frames={value.stack} /> : null;
}

function FoldedStack({ title, frames }: { title: string; frames: Frame[] }) {
  if (frames.length === 0) return <p class="muted">{title}: not in this log.</p>;
  return (
    <Fold title={title}>
      <Stack frames={frames} />
    </Fold>
  );
}
