import { obstacleToSplit } from '../../analysis/index.js';
import { applyReplacements } from '../../files/draft.js';
import type { Edit, Section, Skill } from '../../model/index.js';
import { quote, SkillsError } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import { chooseNamed } from './choose-named.js';
import { chooseUnasked } from './choose-unasked.js';
import { fileNamed, fileNamer, mirrorLinks } from './files.js';
import { bodyOf, type TextMove } from './layout.js';
import { pointerTo, topicOf } from './pointer.js';
import { rewriter } from './rewrite.js';
import { type Choice, type Page, type Preview, type SplitSource, sourceOf } from './source.js';

/** What the author asks for. With no sections, look-up material and branches move. */
export interface SplitOrder {
  /** Titles or `#anchors`. */
  readonly sections?: readonly string[];
  /** One file for all the sections, from the skill's folder. */
  readonly into?: string;
  /** The condition that each pointer gives. */
  readonly when?: string;
}

/** Sections that stand side by side and go to one file share the first one's heading and pointer. */
interface SectionMove extends TextMove {
  readonly sections: readonly [Section, ...Section[]];
}

export interface SplitPlan {
  readonly source: SplitSource;
  readonly order: SplitOrder;
  readonly moves: readonly SectionMove[];
  readonly kept: Choice['kept'];
  readonly edits: readonly Edit[];
  /** Why no text at all can leave this Map, and what to do instead. */
  readonly obstacle?: string;
  /** The Map will not fit its budget, even after these edits. */
  readonly isOverBudget: boolean;
}

/** Works out a split, and writes nothing. Throws a `SkillsError` if the order cannot be met. */
export function planSplit(skill: Skill, order: SplitOrder, workspace: OpenWorkspace): SplitPlan {
  const { map } = skill;
  if (map.unreadable) throw new SkillsError(`${quote(map.path)} ${map.unreadable}.`);
  const source = sourceOf(skill, workspace);
  const movesOf = mover(source, order);
  const mapAfter = (sections: readonly Section[]): string =>
    applyReplacements(map.text, rewriter(source, movesOf(sections)).ownEdits());
  const preview: Preview = {
    unitsOver: (sections) => source.unitsOver(sections.length > 0 ? mapAfter(sections) : map.text),
    brokenLimit: (sections) => source.atlasLimitBrokenBy(pagesOf(source, movesOf(sections))),
  };
  const { sections: named = [] } = order;
  const obstacle = obstacleToSplit(skill, workspace);
  const choose = (): Choice =>
    named.length > 0 ? chooseNamed(source, named, preview) : chooseUnasked(source, preview);
  const { sections, kept } = obstacle ? { sections: [], kept: [] } : choose();
  const moves = movesOf(sections);
  return {
    source,
    order,
    moves,
    kept,
    edits: moves.length > 0 ? editsFor(source, moves) : [],
    obstacle: obstacle && `${obstacle.fact}. ${obstacle.remedy}.`,
    isOverBudget: preview.unitsOver(sections).length > 0,
  };
}

function editsFor(source: SplitSource, moves: readonly TextMove[]): Edit[] {
  const rewrite = rewriter(source, moves);
  const pages = pagesOf(source, moves);
  const created = pages.map((page): Edit => ({ kind: 'create', ...page }));
  return [...rewrite.ownEdits(), ...rewrite.incoming(), ...created, ...mirrorLinks(source, pages)];
}

function mover(
  source: SplitSource,
  { into, when }: SplitOrder,
): (sections: readonly Section[]) => SectionMove[] {
  const { document } = source;
  const sharedFile = into === undefined ? undefined : fileNamed(source, into);
  return (chosen) => {
    const fileFor = fileNamer(source);
    const moves: SectionMove[] = [];
    for (const section of chosen.toSorted((a, b) => a.start - b.start)) {
      const file = sharedFile ?? fileFor(section);
      const body = bodyOf(section, source);
      const last = moves.at(-1);
      // Without `when` each section has a condition of its own, and so needs its own pointer.
      const joinsLast =
        last?.file === file &&
        when !== undefined &&
        last.sections[0].depth === section.depth &&
        topicOf(section) !== undefined &&
        /^[\s*_-]*$/.test(document.text.slice(last.body.end, section.start));
      const sections = joinsLast ? ([...last.sections, section] as const) : ([section] as const);
      if (joinsLast) moves.pop();
      moves.push({
        sections,
        file,
        start: sections[0].start,
        body: joinsLast ? { ...last.body, end: body.end } : body,
        pointer: () => pointerTo(sections, file, source.skill, when),
      });
    }
    return moves;
  };
}

function pagesOf(source: SplitSource, moves: readonly TextMove[]): Page[] {
  const rewrite = rewriter(source, moves);
  const files = new Set(moves.map(({ file }) => file));
  return [...files].map((file) => ({ file, content: rewrite.textOf(file) }));
}
