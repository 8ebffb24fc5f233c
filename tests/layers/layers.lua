-- The layers of runtime/ and bindings/. docs/architecture.md describes what each holds.
return {
  -- Each directory may use itself, the public headers and the sibling directories in its row.
  -- "*" stands for all lower layers (the preceding rows).
  runtime = {
    { "include", "" },
    { "base", "" },
    { "platform", "base" },
    { "files", "base platform" },
    { "image", "base files" },
    { "sound", "base files" },
    { "clock", "base" },
    { "view", "base" },
    { "input", "base" },
    { "draw", "base" },
    { "text", "base draw" },
    { "model", "base platform files image draw" },
    { "gles2", "base view draw" },
    { "recording", "base view input" },
    { "assets", "base platform files image sound draw text model" },
    { "audio", "base platform sound assets" },
    { "scene", "base draw text assets" },
    { "animation", "base scene" },
    { "flow", "base view input draw assets audio animation" },
    { "engine", "*" },
    { "api", "*" },
    { "sdl", "" },
  },
  -- These may also use runtime/.
  bindings = {
    { "vm", "" },
    { "values", "vm" },
    { "stdlib", "vm values" },
    { "assets", "vm values stdlib" },
    { "graphics", "vm values assets" },
    { "text", "vm values assets graphics" },
    { "system", "vm values assets" },
    { "scene", "vm values assets text" },
    { "screens", "vm values stdlib scene" },
    { "game", "*" },
    { "api", "*" },
    { "devtools", "*" },
  },
  -- Directories that only the listed ones may use, whatever the rows say.
  restricted = { ["runtime/gles2"] = "runtime/engine", ["runtime/sdl"] = "" },
  -- Libraries on top of the public API: they may call any segue_ function.
  clients = "runtime/sdl",
  -- Where segue_ functions may be defined. runtime/base has the constructors of segue_value.
  exporters = "runtime/api runtime/base runtime/sdl bindings/api bindings/devtools",
  -- Lua patterns of system headers, by the path prefix of the only files that may include them.
  systemHeaders = {
    ["bindings/"] = "^lua ^lauxlib",
    ["runtime/gles2/"] = "^GL ^EGL/",
    ["runtime/sdl/"] = "^SDL",
    ["runtime/platform/"] = "^sys/ ^unistd ^fcntl ^dirent ^dlfcn ^pthread ^signal ^poll ^sched ^windows",
  },
}
