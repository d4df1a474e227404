// How the table of answers is sorted and filtered, and its download.
import { signal } from '@preact/signals';
import type { Arrangement } from 'hornbook/playground';
import { counted } from '../text/format.ts';
import { download, fileName } from './files.ts';
import { notify, reportError } from './notices.ts';
import { complete, found, session } from './request.ts';

export const AS_FOUND: Arrangement = { filter: '' };
/** Without it, Excel does not take a file for UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

export const tableArrangement = signal(AS_FOUND);

export async function downloadAnswers(): Promise<void> {
  const [isAll, count] = [complete.value, found.value];
  try {
    const text = await session.value?.csv(tableArrangement.value);
    if (text === undefined) return;
    download(fileName('answers.csv'), BYTE_ORDER_MARK + text);
    if (!isAll)
      notify(
        'problem',
        `The search has not ended: there may be more than these ${counted(count, 'answer')}.`,
      );
  } catch (error) {
    reportError(error);
  }
}
