import { defineConfig } from 'vitest/config';

// Vitest would load the development build of remark, which checks itself and is far slower.
const productionBuilds = {
  name: 'production-builds',
  configResolved({ ssr }) {
    ssr.resolve.conditions = ['node'];
  },
};

// No test asserts a time. The timeouts only end a hang, on however slow a machine.
export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        plugins: [productionBuilds],
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/integration/**'],
          // Each worker loads the source once, so a test must undo whatever it mocks or stubs.
          isolate: false,
          testTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'integration',
          include: ['test/integration/**/*.test.ts'],
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
