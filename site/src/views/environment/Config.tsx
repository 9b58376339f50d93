import { Badge } from "../../components/Badge.tsx";
import { Each } from "../../components/Batches.tsx";
import { ChipLinks } from "../../components/ChipLinks.tsx";
import { Fold } from "../../components/Fold.tsx";
import { LongValue } from "../../components/LongValue.tsx";
import { Section } from "../../components/Page.tsx";
import type { Setting } from "../../engine/api.ts";
import { plural } from "../../text/format.ts";

interface Props {
  name: string;
  settings: Setting[];
  /** A search shows all that it finds; otherwise ordinary settings are folded. */
  searched: boolean;
}

export function Config({ name, settings, searched }: Props) {
  const notable = settings.filter(isNotable);
  const ordinary = settings.filter((setting) => !isNotable(setting));
  const shown = searched ? [...notable, ...ordinary] : notable;
  return (
    <Section title={name}>
      {shown.length > 0 && <Settings settings={shown} />}
      {!searched && ordinary.length > 0 && (
        <Fold
          title={
            notable.length > 0
              ? plural(ordinary.length, "other setting")
              : `${plural(ordinary.length, "setting")}, none known to differ from its default`
          }
        >
          <Settings settings={ordinary} />
        </Fold>
      )}
    </Section>
  );
}

function isNotable({ overridden, changes }: Setting): boolean {
  return overridden || changes.length > 0;
}

function Settings({ settings }: { settings: Setting[] }) {
  return (
    <table class="settings">
      <tbody>
        {settings.map(({ name, value, overridden, changes }) => (
          <tr key={name}>
            <th scope="row">
              <span class="mono">{name}</span>{" "}
              {overridden && <Badge tone="warning">overridden</Badge>}{" "}
              {changes.length > 0 && <Badge tone="warning">changed during the run</Badge>}
            </th>
            <td>
              <LongValue text={value} />
              <Changes changes={changes} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Changes({ changes }: Pick<Setting, "changes">) {
  return (
    <Each items={changes} first={4}>
      {({ value, compile }) => (
        <div class="setting-change">
          <span class="muted number">from</span>
          <ChipLinks compiles={[compile]} first={1} />
          <div class="grow">
            <LongValue text={value} />
          </div>
        </div>
      )}
    </Each>
  );
}
