import "./Guide.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Notice } from "../../components/Notice.tsx";
import { Page } from "../../components/Page.tsx";
import { Engine } from "../../engine/client.ts";
import type { Navigation } from "../../session/context.ts";
import { usePromise } from "../../session/use-promise.ts";
import { Builder } from "./Builder.tsx";
import { controlsOf } from "./controls.ts";
import { OptionDetail } from "./OptionDetail.tsx";
import { OptionList } from "./OptionList.tsx";
import { Questions } from "./Questions.tsx";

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
            <section class="guide-detail" aria-label="Detail">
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
