// Drives the built server from a real Neovim, set up as the manual says.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { config, map } from '../support/memory.js';
import { BIN, repository, scratchFolder, TOP } from '../support/repository.js';
import { ENV, succeed } from './support.js';

const MAP = 'skills/tea/SKILL.md';
const SET_UP = /```lua\n([^]*?)```/.exec(fs.readFileSync(`${TOP}/docs/editors.md`, 'utf8'))[1];
const HELPERS = `
local function await(what, isDone) assert(vim.wait(60000, isDone, 20), 'never saw ' .. what) end
local function shows(expected)
  await('"' .. expected .. '"', function()
    local rows = vim.tbl_map(function(each) return each.code .. ':' .. each.lnum + 1 end, vim.diagnostic.get(0))
    return table.concat(rows, ' ') == expected
  end)
end`;

function neovim(repo, script, setUp = SET_UP) {
  const home = scratchFolder();
  fs.symlinkSync(BIN, path.join(home, 'skills'));
  fs.writeFileSync(
    path.join(home, 'run.lua'),
    `vim.cmd('filetype on')\n${setUp}\n${HELPERS}\n${script}`,
  );
  const env = { HOME: home, PATH: home + path.delimiter + ENV.PATH };
  return succeed(
    repo.dir,
    ['nvim', '--clean', '--headless', '-l', path.join(home, 'run.lua')],
    env,
  );
}

test('Neovim shows a dead link as it is typed, fixes it, and follows it', () => {
  const repo = repository({
    [MAP]: map('tea', { body: 'See `references/guide.md`.' }),
    'skills/tea/references/guide.md': '# Guide\n\n## Set up\n',
  });
  const place = neovim(
    repo,
    `vim.cmd.edit('${MAP}')
    await('the server', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
    vim.api.nvim_buf_set_lines(0, -1, -1, true, { '', '😀 [it](reference/guide.md#set-up)' })
    shows('link-dangling:7')
    vim.api.nvim_win_set_cursor(0, { 7, 12 })
    vim.lsp.buf.code_action({ apply = true, filter = function(action) return not action.title:match('^Disable') end })
    shows('')
    vim.cmd.write()
    vim.lsp.buf.definition()
    await('the guide', function() return vim.fn.expand('%:t') == 'guide.md' end)
    io.write(vim.api.nvim_get_current_line())`,
  );
  expect(place).toBe('## Set up');
  expect(repo.read(MAP)).toContain('😀 [it](references/guide.md#set-up)');
});

test("a trusted project's plugin runs, and what it logs does not break the protocol", () => {
  const repo = repository({
    [MAP]: map('tea'),
    ...config({ plugins: ['./house.mjs'] }),
    'house.mjs': `export default [{ id: 'owner', severity: 'error', docs: { summary: 'Has an owner.' },
      check({ skill, report }) { console.log('checking'); report({ at: skill.frontmatter, message: 'No owner' }); } }];`,
  });
  const trusting = SET_UP.replace('cmd =', 'init_options = { trusted = true }, cmd =');
  const script = `vim.cmd.edit('${MAP}') shows('house/owner:1') io.write(vim.diagnostic.get(0)[1].message)`;
  expect(neovim(repo, script, trusting)).toBe('No owner');
});
