-- Parses the public LuaCATS definitions, which lua-language-server uses for a game's scripts.
local definitions = {}

---@class reference.Value
---@field name? string
---@field type string
---@field description string

---@class reference.Member: reference.Value
---@field sourceLocation string as "file:line"
---@field parameters? reference.Value[] set only for a function
---@field results? reference.Value[]
---@field overloads? string[]

---A module such as segue.audio, a class, or an alias. The name "" owns the global functions.
---@class reference.Owner
---@field name string
---@field description string
---@field file? string the path of the declaring file, relative to scripts/
---@field isClass? boolean
---@field type? string the aliased type; set only for an alias
---@field parents string[]
---@field members reference.Member[]

---@class reference.Api
---@field owners reference.Owner[]
---@field byName table<string, reference.Owner>
---@field summaries table<string, string> the first `--` comment of each file, keyed by path

local DELIMITED_PATTERNS =
  { ["("] = "^%b()", ["{"] = "^%b{}", ["<"] = "^%b<>", ["["] = "^%b[]", ['"'] = '^"[^"]*"' }

---Splits `text` after its leading type, which ends at the first space or comma that is outside
---brackets and quotes. A space after a colon does not end the type.
---@param text string
---@return string type, string remainder
local function splitType(text)
  local offset = 1
  while offset <= #text and not text:find("^[ ,]", offset) do
    local _, matchEnd = text:find(DELIMITED_PATTERNS[text:sub(offset, offset)] or "^: ", offset)
    offset = (matchEnd or offset) + 1
  end
  return text:sub(1, offset - 1), (text:sub(offset):gsub("^ ", ""))
end

---@param text string a name, a type and a description, such as "x? number the x coordinate"
---@return reference.Value
local function parseNamedValue(text)
  local name, remainder = text:match("^(%S+) (.*)")
  local type, description = splitType(remainder)
  return { name = name, type = type, description = description }
end

---@param results reference.Value[] the parsed values are appended to this list
---@param text string the text of a `@return` tag, such as "number x, number y"
local function parseResults(results, text)
  local type, remainder = splitType(text)
  local name, description = remainder:match("^([%w_.]*) ?(.*)")
  local nextResults = description:match("^, (.*)")
  results[#results + 1] = {
    type = type,
    name = name ~= "" and name or nil,
    description = nextResults and "" or description,
  }
  if nextResults then parseResults(results, nextResults) end
end

---@param api reference.Api
---@param name string
---@return reference.Owner
local function getOrCreateOwner(api, name)
  if not api.byName[name] then
    api.byName[name] = { name = name, description = "", parents = {}, members = {} }
    api.owners[#api.owners + 1] = api.byName[name]
  end
  return api.byName[name]
end

---@param api reference.Api
---@param file string
---@param source string
local function parseFile(api, file, source)
  local classByVariable, lineNumber = {}, 0
  local descriptionLines, currentClass, pendingFunction ---@type string[], reference.Owner?, table
  local function resetAnnotations()
    descriptionLines, currentClass = {}, nil
    pendingFunction = { parameters = {}, results = {}, overloads = {} }
  end
  local function consumeDescription()
    local description = table.concat(descriptionLines, " ")
    descriptionLines = {}
    return description
  end
  local function declareOwner(name)
    local owner = getOrCreateOwner(api, name)
    assert(not owner.file, ("%s:%d: %s is declared twice"):format(file, lineNumber, name))
    owner.file, owner.description = file, consumeDescription()
    return owner
  end
  local function addMember(owner, member)
    member.sourceLocation, owner.members[#owner.members + 1] = file .. ":" .. lineNumber, member
  end

  local tagHandlers = {}
  function tagHandlers.class(text)
    currentClass = declareOwner(text:match("[%w_.]+"))
    currentClass.isClass = true
    for parent in (text:match(":(.*)") or ""):gmatch("[%w_.]+") do
      currentClass.parents[#currentClass.parents + 1] = parent
    end
  end
  function tagHandlers.alias(text)
    local value = parseNamedValue(text)
    local alias = declareOwner(value.name)
    alias.type, alias.description = value.type, alias.description .. value.description
  end
  -- A description that is too long for the tag's line is on the lines above it.
  function tagHandlers.field(text)
    local precedingText = consumeDescription()
    if text:find("^private ") then return end
    local field = parseNamedValue(text)
    if field.description == "" then field.description = precedingText end
    addMember(currentClass, field)
  end
  function tagHandlers.param(text) table.insert(pendingFunction.parameters, parseNamedValue(text)) end
  function tagHandlers.overload(text) table.insert(pendingFunction.overloads, text) end
  tagHandlers["return"] = function(text) parseResults(pendingFunction.results, text) end

  local function parseCodeLine(line)
    local tableName, name = line:match("^function ([%w_.]-)[.:]?([%w_]+)%(")
    local variableName = line:match("^local ([%w_]+) = {}")
    local moduleName = line:match("^(segue[%w_.]*) = {}")
    if variableName and currentClass then classByVariable[variableName] = currentClass.name end
    if moduleName and not currentClass then declareOwner(moduleName) end
    local isConstructor = classByVariable[tableName] and not line:find("^function %w+:")
    if name and not isConstructor then
      pendingFunction.name, pendingFunction.type = name, "function"
      pendingFunction.description = consumeDescription()
      addMember(getOrCreateOwner(api, classByVariable[tableName] or tableName), pendingFunction)
    end
    resetAnnotations()
  end

  resetAnnotations()
  api.summaries[file] = source:match("%f[^\n\0]%-%- ([^\n]*)")
  for line in source:gmatch("([^\n]*)\n") do
    lineNumber = lineNumber + 1
    local tag, text = line:match("^%-%-%-@(%a+) ?(.*)")
    if tagHandlers[tag] then tagHandlers[tag](text) end
    if not tag and line:find("^%-%-%-") then
      descriptionLines[#descriptionLines + 1] = line:sub(4)
    end
    if not line:find("^%-%-") then parseCodeLine(line) end
  end
end

---@param root string the repository root
---@return reference.Api
function definitions.read(root)
  local api = { owners = {}, byName = {}, summaries = {} }
  local listCommand = "cd '%s/scripts' && LC_ALL=C ls types/*.lua && echo testing/context.lua"
  local listing <close> = assert(io.popen(listCommand:format((root:gsub("'", "'\\''")))))
  for path in listing:lines() do
    local file <close> = assert(io.open(root .. "/scripts/" .. path))
    local source = file:read("a")
    if not source:find("^%-%-%-@meta %w") then parseFile(api, path, source) end
  end
  return api
end

---Returns the declared and inherited members of the owner `name`, keyed by name without the "?".
---@param api reference.Api
---@param name string
---@param members? table<string, reference.Member> the accumulator for recursive calls
---@return table<string, reference.Member>
function definitions.getMembers(api, name, members)
  members = members or {}
  local owner = api.byName[name] or { parents = {}, members = {} }
  for _, parent in ipairs(owner.parents) do
    definitions.getMembers(api, parent, members)
  end
  for _, member in ipairs(owner.members) do
    local baseName = assert(member.name):match("^([%w_]+)%??$")
    if baseName then members[baseName] = member end
  end
  return members
end

return definitions
