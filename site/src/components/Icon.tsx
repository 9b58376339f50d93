// Status icons differ in shape, so that colour is never the only sign.
const PATHS = {
  check: "M3 8.5l3.2 3.2L13 4.8",
  cross: "M4 4l8 8M12 4l-8 8",
  split: "M1.5 8h3.5M11 8h3.5M9.5 3.5l-3 9",
  ring: "M8 4a4 4 0 100 8 4 4 0 000-8z",
  skip: "M3.5 4l4 4-4 4M8.5 4l4 4-4 4",
  ceiling: "M3.5 3h9M8 13.5V6M5 9l3-3 3 3",
  hourglass: "M4 2.5h8L4 13.5h8z",
  question: "M5.5 5.8a2.5 2.5 0 113.8 2.1C8.5 8.4 8 8.8 8 9.8M8 12.7v.1",
  error: "M5.3 1.5h5.4l3.8 3.8v5.4l-3.8 3.8H5.3l-3.8-3.8V5.3zM6 6l4 4M10 6l-4 4",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  info: "M8 1.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM8 7.5V11M8 5v.1",
  repeat: "M13 8a5 5 0 11-1.6-3.7M12 1.5v3.3H8.7",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  download: "M8 2.5v8M4.5 7l3.5 3.5L11.5 7M3 13.5h10",
  external: "M9.5 2.5h4v4M13.5 2.5L8 8M6.5 3.5h-4v10h10v-4",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 015 0v2.5",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  left: "M10 4L6 8l4 4",
  right: "M6 4l4 4-4 4",
} as const;

export type IconName = keyof typeof PATHS;

/** Without a `label` the icon is decoration, and screen readers pass over it. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" role="img" aria-label={label} aria-hidden={!label}>
      {label && <title>{label}</title>}
      <path d={PATHS[name]} />
    </svg>
  );
}
