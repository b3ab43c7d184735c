import { createHash } from 'node:crypto';
import { numeric, type Row, type Table } from '../../../report/table.js';
import { count, formatNumber } from '../../../util/index.js';
import type { CostReport, SkillCost, TurnCost } from '../report.js';
import { SCRIPT, STYLE } from './html-assets.js';
import { type Markup, markup } from './markup.js';
import * as skills from './skills.js';
import { costTables, headline } from './text.js';
import * as turns from './turns.js';

const CARDS_IN_VIEW = 6;

/** One page that loads nothing, and is complete without its script. */
export function htmlCost(report: CostReport): string {
  const scriptHash = createHash('sha256').update(SCRIPT).digest('base64');
  return markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
    <title>Skill cost: ${headline(report)}</title>
    <style>${{ html: STYLE }}</style>
    </head>
    <body>
    <main>
    <h1>Skill cost</h1>
    <p class="caption">${headline(report)}. Other vendors' models count differently.</p>
    ${report.before ? costTables(report).map((table) => tableSection(table)) : sectionsOf(report)}
    </main>
    <script>${{ html: SCRIPT }}</script>
    </body>
    </html>`.html;
}

function sectionsOf(report: CostReport): (Markup | false)[] {
  return [
    report.turns.length > 0 && turnsSection(report),
    tableSection(turns.savingsTable(report)),
    tableSection(turns.instructionsTable(report)),
    tableSection(skills.totalsTable(report)),
    tableSection(skills.notCountedTable(report)),
    skillsSection(skills.rankedSkills(report)),
  ];
}

function bar(share: number): Markup {
  return markup`<div style="width:${(Math.min(share, 1) * 100).toFixed(2)}%"></div>`;
}

function turnsSection(report: CostReport): Markup {
  const cards = turns.turnsInOrder(report).map((turn) => turnCard(turn, report));
  const rest = cards.slice(CARDS_IN_VIEW);
  return markup`<section><h2>On every turn</h2>
    <ul class="gauges">${cards.slice(0, CARDS_IN_VIEW)}</ul>
    ${rest.length > 0 && markup`<details class="more"><summary>${count(rest.length, 'more catalog')}</summary><ul class="gauges">${rest}</ul></details>`}
    </section>`;
}

function turnCard(turn: TurnCost, report: CostReport): Markup {
  const { label, tokens, catalog, budget, audience } = turn;
  const share = turns.shareOf(turn);
  const unchecked = audience ? 'The catalog has no budget to check it against' : 'No skills';
  const verdict = `The catalog ${share > 1 ? 'is ' : ''}${turns.verdictOf(turn)}`;
  return markup`<li class="card${share > 1 && ' over'}">
    <h3><span>${label}</span> <span class="full">${count(tokens, 'token')}</span></h3>
    ${tokens > catalog && markup`<small>${formatNumber(catalog)} of catalog, and ${formatNumber(tokens - catalog)} of other text</small>`}
    ${budget !== null && markup`<div class="gauge" role="meter" aria-label="${label}" aria-valuemin="0" aria-valuemax="${budget.limit}" aria-valuenow="${Math.min(budget.used, budget.limit)}">${bar(share)}</div>`}
    <small class="remark${!budget && ' unknown'}">${budget ? verdict : unchecked}. ${turns.remarkOn(turn, report)}</small>
    </li>`;
}

/** @param skillCells Open the rows of the one long table, which is filtered and sorted by its last column. */
function tableSection(table: Table, skillCells: readonly Markup[] = []): Markup | false {
  const { title, caption, columns, rows, footer } = table;
  if (rows.length === 0) return false;
  const isLong = skillCells.length > 0;
  const classOf = (column: number): Markup | false =>
    columns[column]?.isNumeric === true && markup` class="number"`;
  const headings = columns.map(
    ({ heading }, column) =>
      markup`<th scope="col"${classOf(column)}${isLong && column === columns.length - 1 && markup` aria-sort="descending"`}><button type="button">${heading}</button></th>`,
  );
  const row = (
    { cells: [name, ...others], remark, command, share, isOver }: Row,
    index: number,
  ): Markup =>
    markup`<tr${isOver && markup` class="over"`}><th scope="row">${skillCells[index] ?? name}${remark && markup` <small>${remark}</small>`}${command && markup` <code>${command}</code>`}</th>
      ${others.map((cell, column) => markup`<td${classOf(column + 1)}>${cell}</td>`)}
      ${share !== undefined && markup`<td class="bars" aria-hidden="true">${bar(share)}</td>`}</tr>`;
  return markup`<section><h2>${title}</h2>
    ${caption && markup`<p class="caption">${caption}</p>`}
    ${isLong && markup`<p id="filter" hidden><input type="search" aria-label="Filter skills by name or path" placeholder="Filter by name or path"> <output></output></p>`}
    <div ${isLong ? markup`class="card" id="skills"` : markup`class="card short" tabindex="0"`} role="region" aria-label="${title}"><table>
    <thead><tr>${headings}${rows[0]?.share !== undefined && markup`<td class="bars"></td>`}</tr></thead>
    <tbody>${rows.map(row)}</tbody>
    ${footer && markup`<tfoot>${row({ cells: footer }, 0)}</tfoot>`}
    </table></div></section>`;
}

function skillsSection(ranked: readonly SkillCost[]): Markup | false {
  const { costOfUse, TIERS, TIER_COLUMNS } = skills;
  // The top fiftieth fill the bar, or one huge skill would make all other bars invisible.
  const scale = ranked.map(costOfUse)[Math.floor(ranked.length / 50)] ?? 1;
  const table = {
    title: 'Skills',
    caption: 'One use costs the catalog entry plus the Map. Open a skill to see its files.',
    columns: [{ heading: 'Skill' }, ...TIER_COLUMNS, numeric('One use')],
    rows: ranked.map((skill) => ({
      cells: ['', ...[...TIERS.map((tier) => skill[tier]), costOfUse(skill)].map(formatNumber)],
      share: costOfUse(skill) / scale,
    })),
  };
  return tableSection(table, ranked.map(skillCell));
}

function skillCell(skill: SkillCost): Markup {
  const files = skill.files.map(
    ({ path, tokens }) =>
      markup`<li><span>${path}</span> <span>${formatNumber(tokens)}</span></li>`,
  );
  return markup`<details><summary>${skills.fullName(skill)}</summary> <ul class="files">${files}</ul></details>`;
}
