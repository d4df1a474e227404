import { describe, isOutdated } from './describe.ts';
import { reportError } from './notices.ts';
import { runAgain } from './resume.ts';
import { openDialog } from './screen.ts';
import { linkToHere, sharedLink } from './share.ts';

/** Shows the link and the snippet for what is on screen, and leaves the clipboard and the address alone. */
export async function showEmbedding(): Promise<void> {
  if (isOutdated.value) runAgain(describe());
  try {
    sharedLink.value = await linkToHere();
    openDialog('share');
  } catch (error) {
    reportError(error);
  }
}
