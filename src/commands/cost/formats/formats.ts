import type { CostReport } from '../../../catalog/cost.js';
import type { Colors } from '../../../report/terminal.js';
import { jsonText } from '../../../report/text.js';
import { htmlCost } from './html.js';
import { markdownCost } from './markdown.js';
import { prettyCost } from './pretty.js';

export const COST_FORMATS = {
  pretty: prettyCost,
  json: jsonText,
  markdown: markdownCost,
  html: htmlCost,
} satisfies Record<string, (report: CostReport, colors: Colors) => string>;
