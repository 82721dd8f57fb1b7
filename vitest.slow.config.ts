import { defineConfig } from 'vitest/config';
import { globalSetup, SLOW, shared } from './vitest.config.ts';

export default defineConfig({ test: { ...shared, globalSetup, include: SLOW } });
