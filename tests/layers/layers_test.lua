-- lua5.4 layers_test.lua SOURCE_DIRECTORY NM OBJECT...: checks the source tree and its object files
-- against layers.lua, and then that each kind of violation is detected.
local root, nm = ...
local objects = { select(3, ...) }
local checker = dofile(root .. "/tests/layers/checker.lua")
local layers = dofile(root .. "/tests/layers/layers.lua")

local function quoteArgument(text) return "'" .. text:gsub("'", "'\\''") .. "'" end

local function readCommandLines(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read("a")
  assert(pipe:close())
  return output:gmatch("[^\n]+")
end

local sources, symbols = {}, {}
local listCommand = "cd %s && find runtime bindings -name '*.[ch]'"
for path in readCommandLines(listCommand:format(quoteArgument(root))) do
  local file <close> = assert(io.open(root .. "/" .. path))
  sources[path] = file:read("a")
end
for _, object in ipairs(objects) do
  -- The object files of embedded data have no source in the tree.
  local path = object:match(".*%.dir/[./]*(.-%.c)%.o")
  if sources[path] then
    for line in readCommandLines(quoteArgument(nm) .. " -gP " .. quoteArgument(object)) do
      local name, kind = line:match("^(%S+) (%a)")
      table.insert(symbols, { path = path, name = name, isDefined = kind ~= "U" })
    end
  end
end

local violations = checker.findViolations(layers, sources, symbols)
assert(#violations == 0, "layer violations:\n" .. table.concat(violations, "\n"))

local function assertDetected(expected, testSources, testSymbols)
  local actual = table.concat(checker.findViolations(layers, testSources, testSymbols), "\n")
  assert(actual == expected, ("expected %q, got %q"):format(expected, actual))
end

for _, case in ipairs({
  { "runtime/draw/x.c", '"runtime/flow/flow.h"', "may not include runtime/flow/flow.h" },
  { "runtime/draw/x.c", "<runtime/flow/flow.h>", "may not include runtime/flow/flow.h" },
  { "runtime/engine/x.c", '"bindings/vm/state.h"', "may not include bindings/vm/state.h" },
  { "runtime/api/x.c", '"runtime/gles2/api.h"', "may not include runtime/gles2/api.h" },
  { "runtime/sdl/x.c", '"runtime/base/env.h"', "may not include runtime/base/env.h" },
  { "bindings/vm/x.c", '"bindings/game/game.h"', "may not include bindings/game/game.h" },
  { "bindings/game/x.c", '"runtime/gles2/api.h"', "may not include runtime/gles2/api.h" },
  {
    "runtime/draw/x.c",
    '"../flow/flow.h"',
    "the include of ../flow/flow.h must be a path from runtime/ or bindings/",
  },
  { "runtime/flow/x.c", "<lua.h>", "<lua.h> may be included only in bindings/" },
  { "runtime/draw/x.c", "<GLES2/gl2.h>", "<GLES2/gl2.h> may be included only in runtime/gles2/" },
  { "runtime/files/x.c", "<unistd.h>", "<unistd.h> may be included only in runtime/platform/" },
  { "runtime/unlisted/x.c", "<stdio.h>", "its directory is not in layers.lua" },
  { "runtime/x.c", "<stdio.h>", "its directory is not in layers.lua" },
}) do
  local path, header, message = table.unpack(case)
  assertDetected(path .. ":1: " .. message, { [path] = "#include " .. header .. "\n" }, {})
end

-- The first case also shows that the object files were read.
table.insert(symbols, { path = "runtime/draw/x.c", name = "segue_create", isDefined = false })
assertDetected(
  "runtime/draw/x.c: may not use segue_create, which bindings/api/create.c defines",
  {},
  symbols
)
symbols[#symbols] = { path = "runtime/draw/x.c", name = "segue_x", isDefined = true }
assertDetected("runtime/draw/x.c: may not define segue_x", {}, symbols)
