// What may be opened at once, from the disk or from a zip.
const LARGEST_MB = 64;
const MOST_FILES = 200;

/** Throws a plain message if these are too large or too many. */
export function refuseExcess(files: { name: string; size: number }[]): void {
  if (files.length > MOST_FILES) throw new Error(`No more than ${MOST_FILES} files can be opened at once.`);
  const isTooLarge = (size: number) => size > LARGEST_MB * 2 ** 20;
  const large = files.find(({ size }) => isTooLarge(size));
  if (large) throw new Error(`${large.name} is too large to open: the limit is ${LARGEST_MB} MB.`);
  if (isTooLarge(files.reduce((sum, { size }) => sum + size, 0) / 2))
    throw new Error(`These files are too large to open together: the limit is ${2 * LARGEST_MB} MB.`);
}
