const LAST_CASED_CODE_POINT = 0x1e943;

/** One form for every case of a letter. Turkish dotted and dotless i count as i, since the language is unknown. */
function foldLetter(letter: string): string {
  if (letter === 'İ') return 'i';
  const fold = letter.toLowerCase().toUpperCase().toLowerCase();
  return [...fold].length === 1 ? fold : letter.toLowerCase();
}

let casesByFold: Map<string, string[]> | undefined;

/** Case mappings run one way (ς gives Σ, and Σ gives σ), so the way back needs a table. */
function casesOf(letter: string): string[] {
  if (!casesByFold) {
    casesByFold = new Map();
    const cased = /\p{Changes_When_Casemapped}/u;
    for (let codePoint = 0; codePoint <= LAST_CASED_CODE_POINT; codePoint++) {
      const each = String.fromCodePoint(codePoint);
      if (cased.test(each)) casesByFold.set(foldLetter(each), [...(casesByFold.get(foldLetter(each)) ?? []), each]);
    }
  }
  return casesByFold.get(foldLetter(letter)) ?? [letter];
}

/** For each letter of `text` in turn, every way to write it: in any case, and with its accent joined or apart. */
export function spellingsOf(text: string): string[][] {
  return (text.match(/ss|./gisu) ?? []).map((letter) => {
    if (/^(ss|ß)$/iu.test(letter)) return ['ss', 'SS', 'Ss', 'sS', 'ß', 'ẞ'];
    return [...new Set(casesOf(letter).flatMap((form) => [form, form.normalize('NFD')]))];
  });
}
