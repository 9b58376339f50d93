import "./Diff.css";
import { useNavigation } from "../../session/context.ts";
import { Choices } from "./Choices.tsx";
import { RunChanges } from "./RunChanges.tsx";
import { useSides } from "./sides.ts";
import { Stages } from "./Stages.tsx";
import { TextChanges } from "./TextChanges.tsx";

export function Diff() {
  const { against, compile, artifact, from } = useNavigation().place;
  const { sides } = useSides();
  if (against !== undefined && !sides.against) return <Choices />;
  if (compile !== undefined) return <Stages compile={compile} />;
  if (artifact !== undefined && from !== undefined)
    return <TextChanges was={from} now={artifact} />;
  return sides.against || sides.base ? <RunChanges /> : <Choices />;
}
