import type { ComponentType } from "preact";
import { Await } from "../components/Await.tsx";
import { usePromise } from "../session/use-promise.ts";
import type { ViewProps } from "./view.ts";

type Component = ComponentType<ViewProps>;

/** Fetches a view's module when it is first shown, which keeps it out of the first visit. */
export function deferred<Name extends string>(
  name: Name,
  load: () => Promise<Record<NoInfer<Name>, Component>>,
): Component {
  let loading: Promise<Component> | undefined;
  const loaded = () => (loading ??= load().then((module) => module[name]));
  return function Deferred(props) {
    return <Await result={usePromise(loaded())}>{(View) => <View {...props} />}</Await>;
  };
}
