import picocolors from 'picocolors';

export const NO_COLORS = picocolors.createColors(false);
