import { Fold } from "./Page.tsx";

const SHORT_VALUE = 160;

/** A value as logged. A long one, such as a whole configuration, is folded. */
export function LongValue({ text }: { text: string }) {
  if (text.length <= SHORT_VALUE) return <pre>{text}</pre>;
  return (
    <div class="long-value mono">
      <Fold title={text.slice(0, SHORT_VALUE)}>
        <pre>{text}</pre>
      </Fold>
    </div>
  );
}
