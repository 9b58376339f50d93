import { Await } from "../components/Await.tsx";
import { usePromise } from "../session/use-promise.ts";
import type { TextViewerProps } from "./TextViewer.tsx";

let loading: Promise<typeof import("./TextViewer.tsx")> | undefined;

/** CodeMirror is the larger part of the page's script, so it is fetched when first needed. */
export function LazyTextViewer(props: TextViewerProps) {
  loading ??= import("./TextViewer.tsx");
  return (
    <Await result={usePromise(loading)}>{({ TextViewer }) => <TextViewer {...props} />}</Await>
  );
}
