// node compile.js ZIP...: replaces each .py file in the zips with bytecode, which only this very Python can write.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
const compile = pyodide.runPython(`
import io, marshal, warnings, zipfile
from importlib.util import MAGIC_NUMBER

warnings.simplefilter("ignore")

def compiled(data):
    with zipfile.ZipFile(io.BytesIO(data.to_bytes())) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in old.namelist():
            contents = old.read(name)
            if name.endswith(".py"):
                # Libraries do without their docstrings; numpy builds some of its own from others.
                level = 0 if name.startswith(("nbapp/", "numpy/")) else 2
                code = compile(contents, name, "exec", dont_inherit=True, optimize=level)
                name, contents = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            new.writestr(name, contents)
    return out.getvalue()

compiled
`);
for (const path of process.argv.slice(2))
  writeFileSync(path, compile(new Uint8Array(readFileSync(path))).toJs());
