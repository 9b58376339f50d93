import { Button } from "../../components/Button.tsx";
import { Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { Catalogue } from "../../engine/api.ts";
import type { Controls } from "./controls.ts";

export function Questions({ catalogue, controls }: { catalogue: Catalogue; controls: Controls }) {
  const { questions, trace_advice, notes, versions_checked } = catalogue;
  const asked = questions.find(({ setting }) => setting === controls.text);
  return (
    <>
      <header class="lines">
        <h1>What do you want to know?</h1>
        <div class="guide-questions">
          {questions.map((each) => (
            <Button
              key={each.setting}
              aria-pressed={each === asked}
              onClick={() => controls.type(each === asked ? "" : each.setting)}
            >
              {each.question}
            </Button>
          ))}
        </div>
        <p role="status">{asked && <Prose text={asked.reading} />}</p>
      </header>
      <Points title="TORCH_LOGS or TORCH_TRACE?" points={trace_advice} />
      <Points title="How it works" points={notes} />
      <p class="muted">Checked against the source of PyTorch {versions_checked.join(", ")}.</p>
    </>
  );
}

function Points({ title, points }: { title: string; points: string[] }) {
  return (
    <Section title={title}>
      <ul class="guide-points">
        {points.map((point) => (
          <li key={point}>
            <Prose text={point} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
