import type { ComponentChildren } from "preact";

interface Props {
  isOn: boolean;
  onClick: () => void;
  title?: string;
  children: ComponentChildren;
}

/** A button that stays pressed. */
export function Toggle({ isOn, ...attributes }: Props) {
  return <button type="button" class="button" aria-pressed={isOn} {...attributes} />;
}
