import "./Guards.css";
import { Await } from "../../components/Await.tsx";
import { CompileChip, ProcessTag } from "../../components/Compile.tsx";
import { Empty } from "../../components/Empty.tsx";
import { List } from "../../components/List.tsx";
import { Split } from "../../components/Split.tsx";
import { TWO_LINE_HEIGHT, TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { Answer } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { plural } from "../../text/format.ts";
import { formatSeconds } from "../../text/units.ts";
import { GuardDetail } from "./GuardDetail.tsx";

export function Guards() {
  return (
    <Await result={useQuery({ query: "guard_counts" })}>
      {(answer) =>
        answer.compiles.length > 0 ? (
          <GuardedCompiles {...answer} />
        ) : (
          <Empty text="This log records no guards." />
        )
      }
    </Await>
  );
}

function GuardedCompiles({ compiles }: Answer<"guard_counts">) {
  const { compile: linked, item } = useNavigation().place;
  const key = linked ?? (compiles.find(({ checks }) => checks) ?? compiles[0])?.compile.key;

  const list = (
    <List
      label="Compiles, in log order"
      rows={compiles}
      rowHeight={TWO_LINE_HEIGHT}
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
