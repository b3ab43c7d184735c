// The two generations of `skills.manifest.json`.
import type { Schema } from '../../parse/schema.js';

export interface Budgets {
  /** Counts lines, whatever its name says. */
  readonly routerByteBudget?: number;
  readonly payloadBudget?: number;
  readonly perFilePayloadBudget?: number;
  readonly descriptionBudget?: number;
  readonly budgetRationale?: string;
  readonly claudeSymlinkRequired?: boolean;
  readonly downstreamDocsTargets?: readonly string[];
  readonly oversizedWorkflowMaps?: readonly string[];
  readonly maxPositiveDeltaBytes?: number;
  readonly rareTriggerPatterns?: readonly string[];
}

const AMOUNT = { type: 'integer', minimum: 0 };
const TEXT = { type: 'string' };
const TEXTS = { type: 'array', items: TEXT };

function manifestSchema(
  budgets: object,
  rowOnly: object,
  inDefaults: string[],
  inRows: string[],
): Schema {
  const shared = {
    routerByteBudget: AMOUNT,
    payloadBudget: AMOUNT,
    perFilePayloadBudget: AMOUNT,
    claudeSymlinkRequired: { type: 'boolean' },
    ...budgets,
  };
  const closed = (required: string[], properties: object): Schema => ({
    type: 'object',
    additionalProperties: false,
    required,
    properties,
  });
  return closed(['schemaVersion', 'sourceOfTruth', 'defaults', 'skills'], {
    $schema: TEXT,
    schemaVersion: { const: 1 },
    sourceOfTruth: TEXT,
    defaults: closed(inDefaults, {
      ...shared,
      oversizedWorkflowMaps: TEXTS,
      maxPositiveDeltaBytes: AMOUNT,
      rareTriggerPatterns: TEXTS,
    }),
    skills: {
      type: 'object',
      additionalProperties: closed(['name', 'description', ...inRows], {
        ...shared,
        name: TEXT,
        description: TEXT,
        relationships: { type: 'object' },
        ...rowOnly,
      }),
    },
  });
}

const BUDGET_KEYS = ['routerByteBudget', 'payloadBudget', 'claudeSymlinkRequired'] as const;
export const FIRST_GENERATION_ROW_KEYS = [...BUDGET_KEYS, 'downstreamDocsTargets'] as const;

export const FIRST_GENERATION = manifestSchema(
  { downstreamDocsTargets: { ...TEXTS, uniqueItems: true } },
  {},
  [...FIRST_GENERATION_ROW_KEYS],
  [...FIRST_GENERATION_ROW_KEYS],
);

export const SECOND_GENERATION = manifestSchema(
  { descriptionBudget: AMOUNT },
  { budgetRationale: TEXT, audiences: { type: 'array' } },
  [...BUDGET_KEYS, 'descriptionBudget'],
  [],
);
