import { Prose } from "../../components/Prose.tsx";
import type { Privacy } from "../../engine/api.ts";
import type { Draft } from "./draft.ts";

export function Options({ levels, draft }: { levels: Privacy["levels"]; draft: Draft }) {
  const { choices, bundle, choose, redact } = draft;
  function submit(event: Event) {
    event.preventDefault();
    redact();
  }
  return (
    <form class="share-form lines share-options" onSubmit={submit}>
      <div class="lines" role="radiogroup" aria-label="Level">
        {levels.map(({ name, removes, leaves }) => (
          <label key={name} class="level">
            <input
              type="radio"
              name="level"
              aria-label={name}
              aria-describedby={`level-${name}`}
              checked={name === choices.level}
              onChange={() => choose({ level: name })}
            />
            <b>{name}</b>
            <span id={`level-${name}`} class="lines">
              <span>
                <i>Removes:</i> {removes}
              </span>
              {name === choices.level && (
                <span>
                  <i>Leaves:</i> <Prose text={leaves} />
                </span>
              )}
            </span>
          </label>
        ))}
      </div>
      <label class="lines">
        Your own words to remove, with commas between them
        <input
          class="field"
          autocomplete="off"
          spellcheck={false}
          placeholder="a project, a customer, a data set"
          value={choices.words}
          onInput={({ currentTarget }) => choose({ words: currentTarget.value })}
        />
      </label>
      <button type="submit" class={bundle ? "button more" : "button primary more"}>
        {bundle ? "Redact again" : "Redact"}
      </button>
    </form>
  );
}
