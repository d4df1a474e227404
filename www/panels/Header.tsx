import { showEmbedding } from '../state/embed.ts';
import { saveProgram } from '../state/files.ts';
import { chooseNotation } from '../state/navigation.ts';
import { reportError } from '../state/notices.ts';
import { chooseFiles } from '../state/opening-files.ts';
import { embedded, isDark, toggleTheme } from '../state/preferences.ts';
import { openDialog } from '../state/screen.ts';
import { linkToHere, share } from '../state/share.ts';
import { draftId, isEdited, notation, title } from '../state/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Logo } from '../ui/Logo.tsx';
import { Segmented } from '../ui/Segmented.tsx';

const NOTATIONS = [
  ['rules', 'Rules'],
  ['prolog', 'Prolog'],
] as const;

function EmbeddedTools() {
  const openInFull = () => linkToHere().then(({ url }) => open(url, '_blank', 'noopener'), reportError);
  return (
    <>
      <span class="document-title">{title.value}</span>
      {isEdited.value && <span class="tag">edits not stored</span>}
      <div class="header-tools">
        <Button look="quiet" icon="external" label="Open in Hornbook" onClick={openInFull} />
      </div>
    </>
  );
}

function Tools() {
  const dark = isDark();
  return (
    <>
      <div class="header-document">
        <button
          type="button"
          class="button picker"
          aria-haspopup="dialog"
          onClick={() => openDialog('gallery')}
        >
          <span class="visually-hidden">Examples and drafts: </span>
          <span class="document-title">{title.value || 'Examples'}</span>
          {draftId.value && <span class="tag">draft</span>}
          <Icon name="down" />
        </button>
        <Segmented label="Notation" options={NOTATIONS} value={notation.value} onChange={chooseNotation} />
      </div>
      <div class="header-tools">
        <Button
          look="quiet"
          icon="open"
          label="Open"
          hint="Open files"
          onClick={() => chooseFiles('program')}
        />
        <Button
          look="quiet"
          icon="download"
          label="Save"
          hint="Download all the files"
          onClick={saveProgram}
        />
        <Button look="quiet" icon="link" label="Share" hint="Copy a link to exactly this" onClick={share} />
        <Button
          look="quiet"
          icon="code"
          label="Embed"
          hint="Put this in a web page"
          onClick={showEmbedding}
        />
        <Button look="quiet" icon="help" label="Help" hint="The manual" onClick={() => openDialog('help')} />
        <Button
          look="icon"
          icon={dark ? 'sun' : 'moon'}
          label={dark ? 'Light theme' : 'Dark theme'}
          onClick={toggleTheme}
        />
      </div>
    </>
  );
}

export function Header() {
  return (
    <header class="header">
      <h1>
        <Logo />
        Hornbook
      </h1>
      {embedded ? <EmbeddedTools /> : <Tools />}
    </header>
  );
}
