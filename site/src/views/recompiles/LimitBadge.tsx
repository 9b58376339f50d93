import { Badge } from "../../components/Badge.tsx";
import { Term } from "../../components/Prose.tsx";

export function LimitBadge() {
  return (
    <Badge tone="error">
      hit the <Term name="recompile limit">recompile limit</Term>
    </Badge>
  );
}
