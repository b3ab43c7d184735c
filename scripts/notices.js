import fs from 'node:fs';
import path from 'node:path';
import { TOP } from './bundle-options.js';

/** Bundled packages' licences must travel with their code. */
export function thirdPartyNotices({ inputs }) {
  const folders = Object.keys(inputs).flatMap(
    (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
  );
  return [...new Set(folders)]
    .sort()
    .map((folder) => {
      const dir = path.resolve(TOP, folder);
      const { name, version, license } = JSON.parse(
        fs.readFileSync(path.join(dir, 'package.json'), 'utf8'),
      );
      const file = fs.readdirSync(dir).find((each) => /^licen[cs]e/i.test(each));
      return `${name} ${version} (${license})\n\n${file ? fs.readFileSync(path.join(dir, file), 'utf8') : ''}`;
    })
    .join('\n\n');
}
