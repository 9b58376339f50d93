import "./Split.css";
import type { ComponentChildren } from "preact";
import type { Place } from "../links/link.ts";
import { useNavigation } from "../session/context.ts";
import { Icon } from "./Icon.tsx";
import { Link } from "./Links.tsx";

interface Props {
  /** The view's name, which is also the class for its styles. With `back`, any classes. */
  view: string;
  /** What the list holds, in the plural. */
  label: string;
  list: ComponentChildren;
  /** Whether the link selects a row. A phone shows the detail if so, and otherwise the list. */
  chosen: boolean;
  /** Where a phone returns to from the detail. By default, the view with only its filter. */
  back?: Place;
  children: ComponentChildren;
}

/** A list beside the detail of its selected row. */
export function Split({ view, label, list, chosen, back, children }: Props) {
  const { place } = useNavigation();
  return (
    <div class={`split ${view}`} data-chosen={chosen}>
      <section class="split-list" aria-label={`List of ${label}`}>
        {list}
      </section>
      <section class="split-detail" aria-label="Detail">
        <Link class="split-back" to={back ?? { view, filter: place.filter }}>
          <Icon name="left" /> All {label}
        </Link>
        {children}
      </section>
    </div>
  );
}
