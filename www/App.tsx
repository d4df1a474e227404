import { Gallery } from './dialogs/Gallery.tsx';
import { LimitsDialog } from './dialogs/LimitsDialog.tsx';
import { OpenFilesDialog } from './dialogs/OpenFilesDialog.tsx';
import { ShareDialog } from './dialogs/ShareDialog.tsx';
import { Help } from './help/Help.tsx';
import { Banners } from './panels/Banners.tsx';
import { Header } from './panels/Header.tsx';
import { Notices } from './panels/Notices.tsx';
import { Results } from './panels/Results.tsx';
import { Source } from './panels/Source.tsx';
import { editorShare } from './state/preferences.ts';
import { dialog } from './state/screen.ts';
import { Split } from './ui/Split.tsx';

const DIALOGS = { gallery: Gallery, share: ShareDialog, help: Help, limits: LimitsDialog };

function OpenDialog() {
  const Open = dialog.value && DIALOGS[dialog.value];
  return Open ? <Open /> : null;
}

export function App() {
  return (
    <>
      <Header />
      <Banners />
      <main tabIndex={-1}>
        <Split label="Width of the editor" direction="columns" share={editorShare}>
          <Source />
          <Results />
        </Split>
      </main>
      <Notices />
      <OpenDialog />
      <OpenFilesDialog />
    </>
  );
}
