import "./Guide.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Button } from "../../components/Button.tsx";
import { Notice } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { Catalogue } from "../../engine/api.ts";
import { Engine } from "../../engine/client.ts";
import type { Navigation } from "../../session/context.ts";
import { usePromise } from "../../session/use-promise.ts";
import { Builder } from "./Builder.tsx";
import { OptionDetail } from "./OptionDetail.tsx";
import { OptionList } from "./OptionList.tsx";
import { type Controls, controlsOf } from "./controls.ts";

export function Guide({ navigation }: { navigation: Navigation }) {
  const { item, filter: text = "" } = navigation.place;
  const catalogue = usePromise(useMemo(() => Engine.ask({ query: "options" }), []));
  const checked = usePromise(useMemo(() => Engine.ask({ query: "setting", text }), [text])).value;
  const controls = controlsOf(navigation, checked);

  return (
    <Await result={catalogue}>
      {(answer) => {
        const chosen = answer.options.find(({ name }) => name === item);
        return (
          <div class="guide">
            <section class="guide-detail column" aria-label="Detail">
              <Page key={item}>
                {item && !chosen && (
                  <Notice severity="warning" text="This link names an option that is not known." />
                )}
                {chosen ? (
                  <OptionDetail option={chosen} controls={controls} />
                ) : (
                  <Questions catalogue={answer} controls={controls} />
                )}
              </Page>
            </section>
            <Builder checked={checked} controls={controls} />
            <OptionList options={answer.options} chosen={chosen} controls={controls} />
          </div>
        );
      }}
    </Await>
  );
}

function Questions({ catalogue, controls }: { catalogue: Catalogue; controls: Controls }) {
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
