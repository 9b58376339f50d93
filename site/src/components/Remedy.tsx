import "./Remedy.css";
import { Prose } from "./Prose.tsx";

/** The next step, set apart so that it is found at a glance. */
export function Remedy({ text }: { text: string }) {
  if (!text) return null;
  return (
    <p class="remedy">
      <strong>What to try.</strong> <Prose text={text} />
    </p>
  );
}
