-- Loads each asset that game.lua or a script references, with the same loaders as the game.
local files = require("tools.files")
local findings = require("tools.findings")
local gameFile = require("tools.game_file")
local hints = require("tools.hints")
local model = require("tools.model")
local shaders = require("tools.check.shaders")
local usages = require("tools.check.usages")

local ASSET_KINDS = require("native").getEnumValues("assetKind")

local KINDS_BY_CALLEE = {
  ["segue.graphics.newImage"] = "texture",
  ["segue.graphics.newFont"] = "font",
  ["segue.graphics.newShader"] = "shader",
  ["segue.audio.play"] = "sound",
}
for _, kind in ipairs(ASSET_KINDS) do
  KINDS_BY_CALLEE["segue.assets." .. kind] = kind
end

local KINDS_BY_EXTENSION = { lua = "data" }
for kind, extensions in pairs({
  texture = "png jpg jpeg bmp tga gif",
  font = "ttf otf ttc",
  sound = "wav ogg flac mp3",
  shader = "glsl frag vert",
  model = "gltf glb obj",
}) do
  for extension in extensions:gmatch("%S+") do
    KINDS_BY_EXTENSION[extension] = kind
  end
end

local validationCache = {} ---@type table<string, string|false>

---@param kind string
---@param path string
---@param depth? integer the depth of a volume asset
---@return string? errorMessage
local function tryLoadAsset(kind, path, depth)
  local ok, errorMessage = pcall(segue.assets.add, "checked", { [kind] = path, depth = depth })
  segue.assets.remove("checked")
  return files.validateCase(path)
    or not ok and tostring(errorMessage):gsub("^segue%.assets%.add: checked%.%a+: ", "")
    or nil
end

---@param kind string an asset kind, or "transition" for a transition shader
---@param path string
---@param depth? integer
---@return string? errorMessage
local function validateAsset(kind, path, depth)
  local cacheKey = ("%s %s %s"):format(kind, depth, path)
  if validationCache[cacheKey] ~= nil then return validationCache[cacheKey] or nil end
  local errorMessage = tryLoadAsset(kind == "transition" and "data" or kind, path, depth)
  if not errorMessage and (kind == "shader" or kind == "transition") then
    shaders.compile(files.findIgnoringCase(path) or path, kind == "transition")
  end
  for density = 2, kind == "texture" and 4 or 0 do
    local variantPath = path:gsub("%.[^./]*$", "@" .. density .. "x%0")
    if files.findIgnoringCase(variantPath) then
      errorMessage = errorMessage or tryLoadAsset(kind, variantPath)
    end
  end
  if kind == "data" and not errorMessage and path:find("%.lua$") then
    local actualPath = assert(files.findIgnoringCase(path) or path)
    files.compile(actualPath)
    local compileError = files.compileErrors[actualPath]
    if compileError then findings.add("error", compileError.location, compileError.message) end
  end
  validationCache[cacheKey] = errorMessage or false
  return errorMessage
end

---@param entry segue.AssetEntry
---@return string? kind
local function getAssetKind(entry)
  for _, kind in ipairs(ASSET_KINDS) do
    if entry[kind] then return kind end
  end
  return nil
end

---@param kind string
---@param path any
---@param keyPath any[] the key path of the declaration in game.lua
---@param depth? integer
local function checkDeclaredAsset(kind, path, keyPath, depth)
  local errorMessage = type(path) == "string" and validateAsset(kind, path, depth)
  if errorMessage then
    findings.add("error", gameFile.getLocation(table.unpack(keyPath)), errorMessage)
  end
end

---Checks each existing file that `value` references. The schema already reports the missing files
---of a theme or a stock screen.
---@param value any
---@param keyPath any[]
local function checkNestedPaths(value, keyPath)
  for text in pairs(usages.collectStrings(value or false, {})) do
    local kind = type(text) == "string"
      and files.exists(text)
      and KINDS_BY_EXTENSION[text:lower():match("%w*$")]
    if kind then checkDeclaredAsset(kind, text, keyPath) end
  end
end

---@param flow segue.tools.Model
local function checkGameFile(flow)
  local assets = flow.game.assets or {}
  for name, entry in pairs(assets) do
    local kind = getAssetKind(entry)
    if kind then
      checkDeclaredAsset(
        kind,
        entry[kind],
        { "assets", name, kind },
        kind == "volume" and entry.depth or nil
      )
    end
    for i, path in ipairs(model.toNameList(entry.fallbacks)) do
      checkDeclaredAsset("font", path, { "assets", name, "fallbacks", i })
    end
  end
  for i, path in ipairs(model.toNameList(flow.game.fallbackFonts)) do
    checkDeclaredAsset("font", path, { "fallbackFonts", i })
  end
  for _, declaration in ipairs(flow.transitions) do
    checkDeclaredAsset("texture", declaration.transition.mask, declaration.keyPath)
    checkDeclaredAsset("transition", declaration.transition.shader, declaration.keyPath)
  end
  checkNestedPaths(flow.game.theme, { "theme" })
  for name, entry in pairs(flow.game.screens) do
    checkNestedPaths(entry.image, { "screens", name, "image" })
    checkNestedPaths(entry.theme, { "screens", name, "theme" })
    if not assets[entry.music] then
      checkDeclaredAsset("sound", entry.music, { "screens", name, "music" })
    end
  end
end

---@param flow segue.tools.Model
---@return table<string, true> checkedNames the asset names and paths that the calls request
local function checkCalls(flow)
  local assets, checkedNames = flow.game.assets or {}, {}
  local addedNames, hasComputedName = usages.collectLiteralArguments(flow, "segue.assets.add")
  usages.forEach(flow, function(usage, reportFinding)
    local kind, name = KINDS_BY_CALLEE[usage.callee], usage.literals and usage.literals[1]
    if not (kind and name) or addedNames[name] or name == "" then return end
    if kind == "shader" and name:find("{") then return end
    checkedNames[name] = true
    if assets[name] then
      local actualKind = getAssetKind(assets[name]) or kind
      if actualKind ~= kind then
        reportFinding(("asset '%s': expected a %s, got a %s"):format(name, kind, actualKind))
      end
    elseif name:find("[./\\]") or files.exists(name) then
      -- The call may pass a volume's depth, which is unknown here, so load the file as a texture.
      reportFinding(validateAsset(kind == "volume" and "texture" or kind, name))
    elseif not hasComputedName then
      reportFinding(("unknown asset '%s'%s"):format(name, hints.format(name, assets)))
    end
  end)
  return checkedNames
end

---Checks the string literals that have the form of a path, which may reach a call via a variable.
---@param flow segue.tools.Model
---@param checkedNames table<string, true>
local function checkPathLiterals(flow, checkedNames)
  local pathSuffixes = {}
  for _, path in ipairs(files.paths) do
    local suffix = path:match("/(.*)")
    while suffix do
      pathSuffixes[suffix], suffix = true, suffix:match("/(.*)")
    end
  end
  for _, script in ipairs(flow.scripts) do
    for text, line in pairs(script.stringLines) do
      local extension = #text < 200 and text:match("^[%w_][%w_/@.-]*%.(%w+)$")
      local isPath = extension and KINDS_BY_EXTENSION[extension:lower()]
      if isPath and not (checkedNames[text] or pathSuffixes[text] or files.exists(text)) then
        local notFoundMessage = text:find("/")
          and ("file '%s' not found in the game directory"):format(text)
        local message = files.validateCase(text) or notFoundMessage
        if message then findings.add("warning", { file = script.path, line = line }, message) end
      end
    end
  end
end

---@param flow segue.tools.Model
return function(flow)
  checkGameFile(flow)
  checkPathLiterals(flow, checkCalls(flow))
  for _, path in ipairs(files.paths) do
    local firstMatch = files.findIgnoringCase(path)
    if firstMatch and firstMatch ~= path and files.exists(path) then
      local message =
        "path differs from '%s' only in letter case; the two files collide on Windows and macOS"
      findings.add("warning", { file = path }, message:format(firstMatch))
    end
  end
end
