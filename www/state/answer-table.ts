// How the table of answers is sorted and filtered, and its download.
import { computed } from '@preact/signals';
import type { Arrangement } from 'hornbook/playground';
import { counted } from '../text/format.ts';
import { viewed } from './dialogue.ts';
import { download, fileName } from './files.ts';
import { notify, reportError } from './notices.ts';
import { complete, found, session } from './request.ts';
import { AS_FOUND } from './turn.ts';

/** Without it, Excel does not take a file for UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

export const tableArrangement = computed(() => viewed.value?.arrangement.value ?? AS_FOUND);

export function arrangeTable(change: Partial<Arrangement>): void {
  if (viewed.value) viewed.value.arrangement.value = { ...tableArrangement.value, ...change };
}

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
