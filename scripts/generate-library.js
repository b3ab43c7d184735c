// A seeded library for the benchmark, shaped like real ones: Maps of about 8 kB with a long tail,
// a third of the text in fences, and an Atlas in three skills out of five.
import fs from 'node:fs';
import path from 'node:path';

export function generateLibrary(root, skills) {
  let state = 1;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  const pick = (items) => items[between(0, items.length - 1)];
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

  const common =
    'the a of to and in for with each file step check run use when then before after data test build list value error'.split(
      ' ',
    );
  const rare = times(3000, () =>
    times(between(2, 4), () => pick([...'bdfgklmnprstv']) + pick([...'aeiou'])).join(''),
  );
  const word = () => pick(random() < 0.75 ? common : rare);
  const words = (low, high) => times(between(low, high), word).join(' ');
  const sentence = () =>
    `${words(5, 14)}${random() < 0.3 ? ` \`${random() < 0.3 ? `src/${word()}.ts` : word()}\`` : ''} ${words(1, 5)}.`;

  const blocks = [
    () => times(between(1, 4), sentence).join(' '),
    () => times(between(3, 7), () => `- **${word()}**: ${sentence()}`).join('\n'),
    () => times(between(3, 6), (index) => `${index + 1}. ${sentence()}`).join('\n'),
    () =>
      [
        '| Name | Meaning |',
        '| --- | --- |',
        ...times(between(3, 8), () => `| \`${word()}\` | ${words(3, 9)} |`),
      ].join('\n'),
    () =>
      [
        '```js',
        ...times(
          between(8, 30),
          () => `const ${word()} = ${word()}.${word()}([${word()}], '${words(1, 3)}');`,
        ),
        '```',
      ].join('\n'),
    () => `See [${words(1, 3)}](https://example.com/${word()}) for ${words(2, 6)}.`,
  ];
  const page = (sections) =>
    times(sections, () =>
      [`## ${words(1, 4)}`, ...times(between(1, 3), () => pick(blocks)())].join('\n\n'),
    ).join('\n\n');
  const length = () => between(4, 14) * (random() < 0.07 ? 3 : 1);

  for (let index = 0; index < skills; index++) {
    const name = `${pick(rare)}-${index}`;
    const atlas =
      random() < 0.6
        ? times(between(1, 4), (number) => `references/${pick(rare)}-${number}.md`)
        : [];
    const dead = random() < 0.05 ? [`references/${pick(rare)}.md`] : [];
    const pointers = [...atlas, ...dead].map(
      (file) =>
        `- For ${words(2, 4)}, read ${random() < 0.5 ? `[${word()}](${file})` : `\`${file}\``}.`,
    );
    const description = `Use when ${times(between(15, 35), () => pick(random() < 0.5 ? common : rare)).join(' ')}.`;
    const files = {
      'SKILL.md': `---\nname: ${name}\ndescription: ${description}\n---\n\n# ${name}\n\n${pointers.join('\n')}\n\n${page(length())}\n`,
      ...Object.fromEntries(atlas.map((file) => [file, `# ${words(1, 3)}\n\n${page(length())}\n`])),
    };
    for (const [file, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(root, name, file)), { recursive: true });
      fs.writeFileSync(path.join(root, name, file), text);
    }
  }
}
