import type { ComponentChildren } from "preact";
import { Section } from "../../components/Page.tsx";

interface Props {
  number: number;
  title: string;
  children: ComponentChildren;
}

export function Step({ number, title, children }: Props) {
  return (
    <Section
      title={
        <span class="step">
          <span class="step-number">{number}</span> {title}
        </span>
      }
    >
      {children}
    </Section>
  );
}
