import type { Example } from '../gallery/example.ts';
import { aboutOpen } from '../state/preferences.ts';
import { runGoal } from '../state/prompt.ts';
import { Prose } from '../ui/Code.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Scroller } from '../ui/Scroller.tsx';

function Suggestion({ text, goal }: Example['suggestions'][0]) {
  if (goal === undefined) return <Prose text={text} />;
  const [before = '', ...after] = text.split(`\`${goal}\``);
  return (
    <>
      <Prose text={after.length > 0 ? before : `${text} `} />
      <button type="button" class="goal-chip" title="Ask this" onClick={() => runGoal(goal)}>
        {goal}
      </button>
      <Prose text={after.join(`\`${goal}\``)} />
    </>
  );
}

/** An example's question, explanation and things to try. */
export function About({ example }: { example: Example }) {
  const remember = (event: Event) => {
    aboutOpen.value = (event.currentTarget as HTMLDetailsElement).open;
  };
  return (
    <details class="about" open={aboutOpen.value} onToggle={remember}>
      <summary>
        <h2>
          <Prose text={example.question} />
        </h2>
        <Icon name="down" />
      </summary>
      <Scroller key={example.name} label="About this example" class="about-text">
        {example.explanation.map((paragraph) => (
          <p>
            <Prose text={paragraph} />
          </p>
        ))}
        <ul aria-label="Things to try">
          {example.suggestions.map((suggestion) => (
            <li>
              <Suggestion {...suggestion} />
            </li>
          ))}
        </ul>
      </Scroller>
    </details>
  );
}
