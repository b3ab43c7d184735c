// `skillsrc/kit`: what a plugin may rely on. Built-in rules use the wider index.ts.
export type { Document, Frontmatter, Link, Mention, Section } from './document.js';
export { replace, setScalar, type Edit } from './edits.js';
export type { Audience, Skill, Workspace } from './model.js';
export { defineRule, type Problem, type Rule, type RuleContext, type Severity } from './rule.js';
export type { Span } from './span.js';
