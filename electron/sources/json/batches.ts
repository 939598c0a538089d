/** In order. A file that is larger than a batch goes alone. */
export function batchesOf<File extends Readonly<{ bytes: number }>>(
  files: readonly File[],
  most: Readonly<{ bytes: number; files: number }>,
): File[][] {
  const batches: File[][] = [];
  let bytes = 0;
  for (const file of files) {
    const batch = batches.at(-1);
    bytes += file.bytes;
    if (batch && bytes <= most.bytes && batch.length < most.files) batch.push(file);
    else {
      batches.push([file]);
      bytes = file.bytes;
    }
  }
  return batches;
}
