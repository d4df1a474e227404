// The page's way into the checker. It is not part of the published package.

import instantiate, { CheckerHandle } from '../generated/hornbook-checker.js';

export { CheckerHandle, restart } from '../generated/hornbook-checker.js';

export async function openChecker(source: WebAssembly.Module | BufferSource): Promise<CheckerHandle> {
  await instantiate({ module_or_path: source });
  return new CheckerHandle();
}
