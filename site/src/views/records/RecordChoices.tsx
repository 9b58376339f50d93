import { type Option, Select } from "../../components/Select.tsx";
import { useLog, useNavigation, useQuery } from "../../session/context.ts";
import { processesWith } from "../../session/facets.ts";
import { formatCount } from "../../text/format.ts";
import type { ViewProps } from "../view.ts";

/** The filters besides the text. */
export function RecordChoices({ summary }: ViewProps) {
  const processes = processesWith(useLog().summary, "compiles");
  const { place, hrefTo } = useNavigation();
  const kinds = useQuery({ query: "record_kinds" }).value?.kinds ?? [];
  return (
    <div class="toolbar">
      <Choice
        name="kind"
        label="Kind"
        choices={kinds.map(({ kind, count }) => [kind, `${kind} (${formatCount(count)})`])}
      />
      {processes.length > 1 && (
        <Choice name="process" label="Rank" choices={processes.map(({ label }) => [label])} />
      )}
      <Choice
        name="compile"
        label="Compile"
        choices={[["none", "Of no compile"], ...summary.compile_ids.map((id): Option => [id])]}
      />
      {[place.kind, place.compile, place.filter].some(Boolean) && (
        <a href={hrefTo({ view: "records", row: place.row })}>Clear filters</a>
      )}
    </div>
  );
}

interface Props {
  name: "kind" | "process" | "compile";
  label: string;
  choices: Option[];
}

function Choice({ name, label, choices }: Props) {
  const { place, goTo } = useNavigation();
  const value = place[name] ?? "";
  // A link may have a list, which the menu cannot make.
  const linked: Option[] = !value || choices.some(([each]) => each === value) ? [] : [[value]];
  return (
    <Select
      label={label}
      value={value}
      options={[["", `Every ${label.toLowerCase()}`], ...linked, ...choices]}
      onChoose={(chosen) => goTo({ ...place, row: undefined, [name]: chosen || undefined })}
    />
  );
}
