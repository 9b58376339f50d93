import "./Guards.css";
import { type Answered, withAnswer } from "../../components/Await.tsx";
import { CompileChip, ProcessTag } from "../../components/Compile.tsx";
import { List, TwoLineRow } from "../../components/List.tsx";
import { Empty } from "../../components/Notice.tsx";
import { Split } from "../../components/Split.tsx";
import { useNavigation } from "../../session/context.ts";
import { formatSeconds, plural } from "../../text/format.ts";
import { GuardDetail } from "./GuardDetail.tsx";

export const Guards = withAnswer({ query: "guard_counts" }, GuardedCompiles);

function GuardedCompiles({ answer: { compiles } }: Answered<"guard_counts">) {
  const { compile: linked, item } = useNavigation().place;
  if (compiles.length === 0) return <Empty text="This log records no guards." />;
  const key = linked ?? (compiles.find(({ checks }) => checks) ?? compiles[0])?.compile.key;

  const list = (
    <List
      label="Compiles, in log order"
      rows={compiles}
      selected={compiles.findIndex(({ compile }) => compile.key === key)}
      placeOf={({ compile }) => ({ view: "guards", compile: compile.key, item })}
    >
      {({ compile, checks, latency_seconds }) => (
        <TwoLineRow
          title={
            <>
              <CompileChip compile={compile} /> {compile.title}
            </>
          }
          figure={<ProcessTag compile={compile} />}
          detail={checks === null ? "not counted" : plural(checks, "guard")}
          aside={latency_seconds !== null && formatSeconds(latency_seconds)}
        />
      )}
    </List>
  );

  return (
    <Split view="guards" label="compiles" list={list} chosen={linked !== undefined}>
      {key !== undefined && <GuardDetail compileKey={key} />}
    </Split>
  );
}
