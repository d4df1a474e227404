// What the user must know for as long as it is true. Passing news is in Notices.
import type { ComponentChildren } from 'preact';
import { fetchWholeModules, isEngineUnavailable, runner } from '../engine/connection.ts';
import { isVersionGone } from '../engine/download.ts';
import { isUpdateReady, takeUpdate } from '../offline/register.ts';
import { describe } from '../state/describe.ts';
import { findDraft, restoreDraft, titleOf } from '../state/drafts.ts';
import { saveProgram } from '../state/files.ts';
import { openDraft } from '../state/navigation.ts';
import { embedded } from '../state/preferences.ts';
import { runAgain } from '../state/resume.ts';
import { openDialog } from '../state/screen.ts';
import { draftId, edit, isUpToDate } from '../state/workspace.ts';
import { refusedIds } from '../storage/shelf.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';

function Banner(props: { tone: 'bad' | 'caution' | 'neutral'; text: string; children: ComponentChildren }) {
  return (
    <div class={`banner tone-${props.tone}`} role={props.tone === 'neutral' ? 'status' : 'alert'}>
      <Icon name={props.tone === 'neutral' ? 'info' : 'alert'} />
      <p>{props.text}</p>
      {props.children}
    </div>
  );
}

function NotStored() {
  const refused = refusedIds();
  const isThisOne = refused.some((id) => id === draftId.value);
  const other = refused[0] === undefined ? undefined : findDraft(refused[0]);
  if (!other) return null;
  const which = isThisOne ? 'This draft' : `The draft “${titleOf(other)}”`;
  return (
    <Banner
      tone="bad"
      text={`${which} is not stored: this browser’s storage is full or turned off. Save it before you close the page, or delete other drafts for good.`}
    >
      {isThisOne ? (
        <Button label="Save a copy" onClick={saveProgram} />
      ) : (
        <Button label="Show drafts" onClick={() => openDialog('gallery')} />
      )}
    </Banner>
  );
}

function OutOfDate() {
  const id = draftId.value;
  if (id === undefined || isUpToDate(id)) return null;
  if (findDraft(id)) {
    return (
      <Banner tone="caution" text="Another tab has changed this draft. An edit here will be kept as a copy.">
        <Button label="Show the newer text" onClick={() => openDraft({ id })} />
      </Banner>
    );
  }
  const keep = () => (findDraft(id, 'deleted') ? restoreDraft(id) : edit({}));
  return (
    <Banner tone="caution" text="This draft was deleted. An edit here will start a new one.">
      <Button label="Keep it" onClick={keep} />
    </Banner>
  );
}

function tryAgain(): void {
  // The worker that lacked them may not be the one that runs.
  void fetchWholeModules();
  runner.connect();
  runAgain(describe());
}

function NoEngine() {
  const reload = `The site seems to have been updated: ${embedded ? 'copy your edits, and ' : ''}reload the page.`;
  const advice = isVersionGone.value ? reload : 'You can go on editing. Check your connection.';
  return (
    <Banner tone="bad" text={`The engine could not be loaded, so nothing can run. ${advice}`}>
      {isVersionGone.value && <Button label="Reload" onClick={takeUpdate} />}
      <Button label="Try again" onClick={tryAgain} />
    </Banner>
  );
}

export function Banners() {
  return (
    <section class="banners" aria-label="State of the page">
      {isEngineUnavailable.value && <NoEngine />}
      <NotStored />
      <OutOfDate />
      {isUpdateReady.value && (
        <Banner tone="neutral" text="A newer version of Hornbook is ready.">
          <Button label="Reload" onClick={takeUpdate} />
        </Banner>
      )}
    </section>
  );
}
