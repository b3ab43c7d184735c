import { applyReplacements } from '../../files/draft.js';
import {
  type Edit,
  replace,
  type Replacement,
  type Section,
  type Skill,
} from '../../model/index.js';
import { profileOf } from '../../profiles/profile.js';
import { incomingEdits, referenceEdits } from '../../references/index.js';
import {
  childPath,
  encloses,
  lineEnding,
  quote,
  SkillsError,
  type Span,
} from '../../util/index.js';
import { anchorsAfter } from './anchors.js';
import { chooseForBudget } from './choose-for-budget.js';
import { chooseNamed } from './choose-named.js';
import { borrowedDefinitions } from './definitions.js';
import { mirrorLinks, movesOf } from './files.js';
import { layoutOf, type Move } from './move.js';
import { pointerTo } from './pointer.js';
import type { Source } from './source.js';
import { commentsAfter } from './suppressions.js';

export interface SplitPlan {
  readonly moves: readonly Move[];
  readonly edits: readonly Edit[];
  /** What the author should know, as sentences. */
  readonly notes: readonly string[];
}

/** @param headings The sections to move. With none, the rules' verdicts choose. */
export function planSplit(source: Source, headings: readonly string[]): SplitPlan {
  const { skill, map } = source;
  if (map.unreadable) throw new SkillsError(`${quote(map.path)} ${map.unreadable}.`);
  const mapAfter = (sections: readonly Section[]): string =>
    applyReplacements(map.text, rewriter(source, movesOf(source, sections)).mapEdits());
  const { sections, notes } =
    headings.length > 0 ? chooseNamed(source, headings) : chooseForBudget(source, mapAfter);
  if (sections.length === 0) return { moves: [], edits: [], notes };
  checkCanHoldAtlas(source);

  const moves = movesOf(source, sections);
  const rewrite = rewriter(source, moves);
  const files = moves.map((move): Edit => ({
    kind: 'create',
    file: move.file,
    content: rewrite.atlasText(move),
  }));
  return {
    moves,
    edits: [...rewrite.mapEdits(), ...rewrite.incoming(), ...files, ...mirrorLinks(source, moves)],
    notes: [...notes, ...loaderNotes(skill)],
  };
}

function checkCanHoldAtlas({ skill, workspace: { files } }: Source): void {
  if (skill.flat)
    throw new SkillsError(
      `${quote(skill.path)} has no folder to hold an Atlas. Move it to ${quote(childPath(skill.dir, `${skill.dirName}/SKILL.md`))} first.`,
    );
  const target = files.linkTarget(skill.path);
  if (target !== undefined)
    throw new SkillsError(
      `${quote(skill.path)} is a link to ${quote(target)}, whose other readers would lose the moved text. Put the file itself here first.`,
    );
}

function loaderNotes({ views }: Skill): string[] {
  const without = views.filter((view) => profileOf(view).scaffold.atlasFile('x.md') === undefined);
  return [...new Set(without.map(({ harness }) => harness.id))].map(
    (id) =>
      `${id} loads only the Map, so its agent needs a tool that reads files to follow the pointers.`,
  );
}

interface Rewriter {
  mapEdits(): Replacement[];
  atlasText(move: Move): string;
  incoming(): Replacement[];
}

function rewriter(source: Source, moves: readonly Move[]): Rewriter {
  const { map, tree } = source;
  const layout = layoutOf(map, moves);
  const anchors = anchorsAfter(source, layout);
  const borrowedBy = borrowedDefinitions(source, layout);
  const comments = commentsAfter(source, layout);
  const eol = lineEnding(map.text);

  const editsFor = (home: string, within: (offset: number) => boolean): Replacement[] => [
    ...referenceEdits(source, anchors, within, home),
    ...comments.edits.filter(({ start }) => within(start)),
  ];
  const textFor = (home: string, span: Omit<Span, 'file'>): string =>
    applyReplacements(
      map.text.slice(0, span.end),
      editsFor(home, (offset) => encloses(span, offset)),
    ).slice(span.start);
  // A definition in a quote leaves the quote's marks behind.
  const definitionsFor = (home: string, spans: readonly Span[]): string =>
    spans.map((span) => textFor(home, span).replace(/^[ \t]*>[ \t>]*/gm, '')).join(eol);
  const paragraphs = (...parts: string[]): string => parts.filter(Boolean).join(eol + eol);

  return {
    mapEdits() {
      const borrowed = borrowedBy(map.path);
      const stubs = moves.map((move): Replacement => {
        const { body } = move;
        const wasHere = ({ start }: { start: number }): boolean => encloses(body, start);
        const stub = paragraphs(
          pointerTo(move, source),
          definitionsFor(map.path, borrowed.filter(wasHere)),
          ...comments.copies
            .filter((copy) => copy.home === map.path && wasHere(copy))
            .map(({ text }) => text),
        );
        // Without a blank line, a `---` below would make the pointer a heading.
        const touchesNext = /^(?:\r\n?|\n)[ \t]*\S/.test(map.text.slice(body.end, body.end + 20));
        return replace(body, eol + eol + stub + (touchesNext ? eol : ''));
      });
      return [...stubs, ...editsFor(map.path, (offset) => layout.homeAt(offset) === map.path)];
    },
    atlasText({ section, body, file }) {
      const borrowed = borrowedBy(file);
      // A fence or comment that is never closed would swallow what came after it.
      const mayBeOpen =
        section.end === map.text.length && /^(?:code|html)$/.test(tree.children.at(-1)?.type ?? '');
      const leads = ({ hasRival }: { hasRival: boolean }): boolean => hasRival || mayBeOpen;
      return (
        paragraphs(
          ...comments.copies.filter(({ home }) => home === file).map(({ text }) => text),
          definitionsFor(file, borrowed.filter(leads)),
          textFor(file, { start: section.start, end: body.end }),
          definitionsFor(
            file,
            borrowed.filter((each) => !leads(each)),
          ),
        ) + eol
      );
    },
    incoming: () => incomingEdits(source, anchors),
  };
}
