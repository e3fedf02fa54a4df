import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const server = process.env.REDOUBT_URL ?? 'http://127.0.0.1:4000';

export default defineConfig({
  base: '/red-team/',
  plugins: [react()],
  // The content security policy allows no data: URL, so small fonts stay files.
  build: { assetsInlineLimit: 0, reportCompressedSize: false, chunkSizeWarningLimit: 700 },
  server: {
    // The server takes a cookie from its own origin only.
    proxy: {
      '^/(?!red-team)': { target: server, ws: true, changeOrigin: true, headers: { origin: server } },
    },
  },
});
