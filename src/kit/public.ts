// `skillsrc/kit`: what a plugin may rely on. Built-in rules may use more.
export type { Document, Frontmatter, Link, Mention, Section } from '../model/document.js';
export { type Edit, replace } from '../model/edit.js';
export type { Severity } from '../model/settings.js';
export type { Audience, Skill, Workspace } from '../model/workspace.js';
export type { Span } from '../util/span.js';
export { defineRule, type Problem, type Rule, type RuleContext } from './rule.js';
export { setScalar } from './scalars.js';
