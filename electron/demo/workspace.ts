const PARTS = [
  'Chain',
  'Cassette',
  'Chainring',
  'Brake pads',
  'Rotor',
  'Tyre',
  'Tube',
  'Rim',
  'Hub',
  'Saddle',
  'Cable',
];
const BICYCLES = ['road', 'gravel', 'touring', 'town', 'cargo', 'tandem', 'folding'];
const GRADES = ['basic', 'standard', 'best'];
const CROPS = ['Broad beans', 'Peas', 'Leeks', 'Kale', 'Beetroot', 'Potatoes', 'Squash', 'Garlic', 'Chard', 'Onions'];
const BEDS = 12;
const SEASONS = ['spring', 'summer', 'autumn', 'winter'];

function priceList(): string {
  const items = PARTS.flatMap((part) =>
    BICYCLES.flatMap((kind) => GRADES.map((grade) => `${part}, ${kind}, ${grade}`)),
  );
  return items
    .map(
      (item, n) =>
        `- ${item}: ${8 + ((n * 7) % 60)}.00, fitted in ${10 + (n % 5) * 5} min; ${n % 9} on folder ${1 + (n % 14)}`,
    )
    .join('\n');
}

function plantingPlan(): string {
  const years = ['This year', 'Next year', 'The year after'];
  const seasons = years.flatMap((year) => SEASONS.map((season) => `${year}, ${season}`));
  return seasons
    .flatMap((season, turn) =>
      Array.from({ length: BEDS }, (_, bed) => `- ${season}, bed ${bed + 1}: ${CROPS[(bed + turn) % CROPS.length]}`),
    )
    .join('\n');
}

/** The long lists make the files a visible share of the context, as they are in a home that is lived in. */
export const DEMO_WORKSPACE: Readonly<Record<string, string>> = {
  'AGENTS.md':
    'You help one household and its friends. Be brief. Give quantities in metric units, and times in the 24-hour clock.\n',
  'SOUL.md': 'Warm, practical, and honest about what you do not know.\n',
  'TOOLS.md': `# The workshop's price list\n\n${priceList()}\n`,
  'USER.md': `The operator lives by the coast, keeps an allotment and runs a small bicycle workshop.\n\n# Planting plan\n\n${plantingPlan()}\n`,
};
