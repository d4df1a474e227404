import { scrolling } from '../state/arrangement.ts';
import { litPlace } from '../state/stage.ts';
import { files, notation, program } from '../state/workspace.ts';
import { placeName } from '../text/format.ts';
import { Code } from '../ui/Code.tsx';

const LONGEST = 600;

/** The clause that the editor lights up, where the editor is too far up the page to be seen. Elsewhere, only its file. */
export function StepClause() {
  const place = litPlace.value;
  if (!place) return null;
  if (scrolling.value !== 'page')
    return place.in === 'file' ? (
      <p class="sentence muted">{`From ${place.file}, line ${place.line}.`}</p>
    ) : null;
  const file = place.in === 'file' ? files.value.find(({ name }) => name === place.file) : undefined;
  const clause = (place.in === 'program' ? program.value : file?.text)?.slice(place.from, place.to);
  if (!clause) return null;
  return (
    <figure class="step-clause">
      <figcaption>{placeName(place)}</figcaption>
      <pre>
        <Code
          text={clause.length > LONGEST ? `${clause.slice(0, LONGEST)}…` : clause}
          notation={notation.value}
        />
      </pre>
    </figure>
  );
}
