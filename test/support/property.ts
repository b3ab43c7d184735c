/** How many cases a property test draws. CI and a search for rare faults set `PROPERTY_SCALE`. */
export const runs = (usual: number) => usual * Number(process.env.PROPERTY_SCALE ?? 1);
