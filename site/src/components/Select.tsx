import { useState } from "preact/hooks";

/** Laying out many more would hold up the view that the menu is in. */
const MOST_AT_ONCE = 200;

export type Option = [value: string, text?: string];

interface Props {
  label: string;
  value: string;
  options: Option[];
  onChoose: (value: string) => void;
  class?: string;
}

/** A menu that may be very long. It is then filled when it is first reached for. */
export function Select({ label, value, options, onChoose, class: extra = "" }: Props) {
  const [isReached, setReached] = useState(false);
  const isWhole = isReached || options.length <= MOST_AT_ONCE;
  const shown = isWhole ? options : options.filter(([each]) => each === value);
  return (
    <select
      class={`field ${extra}`}
      aria-label={label}
      value={value}
      onPointerEnter={() => setReached(true)}
      onFocus={() => setReached(true)}
      onChange={({ currentTarget }) => onChoose(currentTarget.value)}
    >
      {shown.map(([each, text]) => (
        <option key={each} value={each}>
          {text ?? each}
        </option>
      ))}
    </select>
  );
}
