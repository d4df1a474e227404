import type { FunctionComponent } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { closeDialog } from '../state/screen.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Empty } from '../ui/Empty.tsx';

const Loading = () => <Empty title="Loading the manual…" />;
const Unavailable = () => (
  <Empty title="The manual could not be loaded. Check your connection and reload the page." />
);

export function Help() {
  const [{ default: Content }, setContent] = useState<{ default: FunctionComponent }>({ default: Loading });
  useEffect(() => {
    import('./Manual.tsx').then(setContent, () => setContent({ default: Unavailable }));
  }, []);
  return (
    <Dialog title="Help" size="large" onClose={closeDialog}>
      <Content />
    </Dialog>
  );
}
