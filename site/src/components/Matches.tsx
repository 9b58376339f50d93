import "./Matches.css";

/** A line of the log, in pieces of which every second is marked. */
export function Matches({ parts }: { parts: string[] }) {
  return (
    <span class="matches mono clip grow">
      {parts.map((part, index) => (index % 2 === 1 ? <mark>{part}</mark> : part))}
    </span>
  );
}
