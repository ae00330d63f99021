// Vite's development server would move the package's script away from its .wasm file.
export default {optimizeDeps: {exclude: ["zeno-client"]}};
