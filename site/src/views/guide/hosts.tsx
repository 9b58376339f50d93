import { useEffect } from "preact/hooks";
import { Brand } from "../../app/Brand.tsx";
import { pushLink, replaceLink } from "../../links/history.ts";
import { fragmentFromLink, type Place } from "../../links/link.ts";
import { type Navigation, useNavigation } from "../../session/context.ts";
import { Guide } from "./Guide.tsx";

/** The guide as one of an open log's views. */
export function GuideView() {
  return <Guide navigation={useNavigation()} />;
}

/** The guide as a page of its own, for when no log is open. */
export function GuidePage({ place }: { place: Place }) {
  useEffect(() => {
    document.title = "TORCH_LOGS options · tlview";
  }, []);
  const navigation: Navigation = {
    place,
    hrefTo: (to) => fragmentFromLink({ ...to, urls: [] }),
    goTo: (to) => pushLink({ ...to, urls: [] }),
    moveTo: (to) => replaceLink({ ...to, urls: [] }),
  };
  return (
    <div class="guide-page">
      <header class="toolbar top-bar">
        <a class="brand" href="#" title="Back to the start page">
          <Brand />
        </a>
        <p class="clip grow">TORCH_LOGS options</p>
        <a class="button" href="#">
          Open a log
        </a>
      </header>
      <main class="column">
        <Guide navigation={navigation} />
      </main>
    </div>
  );
}
