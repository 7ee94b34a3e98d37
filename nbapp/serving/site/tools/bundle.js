// node bundle.js STATIC ANYWIDGET OUT: the page's and the worker's scripts, and a list of what went into them.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const [source, anywidget, outdir] = process.argv.slice(2);

// anywidget's Python package has its front end as an AMD module, whose one dependency is given to a factory.
const anywidgetFactory = {
  name: "anywidget",
  setup(builder) {
    builder.onResolve({ filter: /^anywidget$/ }, () => ({ path: anywidget }));
    builder.onLoad({ filter: /nbextension.index\.js$/ }, () => ({
      contents: `let factory; const define = (_, made) => { factory = made; };
        ${readFileSync(anywidget, "utf8")}
        export default factory;`,
    }));
  },
};

const { metafile } = await build({
  entryPoints: [join(source, "main.js"), join(source, "worker.js")],
  nodePaths: ["node_modules"],
  plugins: [anywidgetFactory],
  define: { global: "globalThis" },
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  logLevel: "error",
  outdir,
});
const used = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
const packages = used.flatMap(
  (path) => path.match(/^node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/) ?? [],
);
writeFileSync(join(outdir, "packages.json"), JSON.stringify([...new Set(packages)].sort()));
