import type { ButtonHTMLAttributes } from "preact";

type Props = ButtonHTMLAttributes & { class?: string };

/** With `aria-pressed` it is a switch, and stays down. */
export function Button({ class: kind = "", ...attributes }: Props) {
  return <button type="button" class={`button ${kind}`} {...attributes} />;
}
