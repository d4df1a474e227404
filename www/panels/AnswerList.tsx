import type { AnswerRow, Cell, SheetPage } from 'hornbook/playground';
import { selectAnswer, selected } from '../state/answer.ts';
import { found, kept, session } from '../state/request.ts';
import { Grid } from '../ui/Grid.tsx';
import { RowTerm } from './Term.tsx';

export const withResidue = ({ text, residue }: AnswerRow): string => [text, ...residue].join(', ');

async function fetchAnswers(first: number, count: number): Promise<SheetPage> {
  const answers = (await session.value?.answers(first, count)) ?? [];
  const hasNote = kept.value?.answer !== undefined;
  const rows = answers.map((answer, offset) => {
    const note: Cell[] = hasNote ? [{ text: answer.caveat?.headline ?? '', kind: 'text' }] : [];
    return {
      number: first + offset + 1,
      cells: [{ text: withResidue(answer), kind: 'term' } satisfies Cell, ...note],
    };
  });
  return { columns: hasNote ? ['answer', 'note'] : ['answer'], total: found.value, rows };
}

/** Every answer found, as a term. */
export function AnswerList() {
  return (
    <Grid
      label="Answers"
      numberedBy="no."
      fetch={fetchAnswers}
      version={session.value && found.value}
      current={selected.value}
      onPick={({ number }) => selectAnswer(number - 1)}
      draw={({ text, kind }) => (kind === 'text' ? text : <RowTerm text={text} />)}
    />
  );
}
