-- Static analysis of a script's source. It is token-based and does not track lexical scopes.
local tokenizer = require("game.tokenizer")

local scanner = {}

local matchesToken = tokenizer.matchesToken

local BLOCK_DEPTH_DELTAS =
  { ["function"] = 1, ["if"] = 1, ["do"] = 1, ["repeat"] = 1, ["end"] = -1, ["until"] = -1 }
local BRACE_DEPTH_DELTAS = { ["{"] = 1, ["}"] = -1 }

---A call with its first argument, or a table constructor field with its value.
---@class segue.tools.Usage: segue.tools.SourceLocation
---@field callee string such as "segue.screens.push" or "self.screen:emit"; "event=" for a field
---@field literals? string[] the string literal, or those of a list; nil if the value is computed

---@class segue.tools.Script
---@field path string
---@field usages segue.tools.Usage[]
---@field stringLines table<string, integer> the first line of each literal that is not concatenated
---@field accessedMembers table<string, true> the names after "." and ":", except in function definitions
---@field assignedNames table<string, true> qualified names, such as "segue.extension"
---@field functions { owner: string, name: string, line: integer }[] the top-level function definitions
---@field returnedName? string the variable that the script returns; "" for any other expression

---@param tokens segue.Token[]
---@param i integer
---@return boolean
local function isName(tokens, i) return tokens[i] ~= nil and tokens[i].kind == "name" end

---Parses a qualified name, such as `a.b:c`, that starts at token `i`.
---@param tokens segue.Token[]
---@param i integer
---@param aliases table<string, string>
---@return string qualifiedName, integer nextIndex
local function parseQualifiedName(tokens, i, aliases)
  local isMemberAccess = matchesToken(tokens[i - 1], ".") or matchesToken(tokens[i - 1], ":")
  local qualifiedName = isMemberAccess and "?" .. tokens[i - 1].text .. tokens[i].text
    or aliases[tokens[i].text]
    or tokens[i].text
  while
    (matchesToken(tokens[i + 1], ".") or matchesToken(tokens[i + 1], ":")) and isName(tokens, i + 2)
  do
    qualifiedName, i = qualifiedName .. tokens[i + 1].text .. tokens[i + 2].text, i + 2
  end
  return qualifiedName, i + 1
end

---Parses the expression at token `i`. Returns nil unless it is a string literal or a list of them.
---@param tokens segue.Token[]
---@param i integer
---@return string[]?
local function parseLiterals(tokens, i)
  local literals, isList = {}, matchesToken(tokens[i], "{")
  i = isList and i + 1 or i
  while tokens[i] and tokens[i].kind == "string" do
    literals[#literals + 1], i = tokens[i].text, i + 1
    if not (isList and matchesToken(tokens[i], ",")) then break end
    i = i + 1
  end
  local nextToken = tokens[i]
  local isComplete = matchesToken(nextToken, "}")
    or not isList and (matchesToken(nextToken, ",") or matchesToken(nextToken, ")"))
  return isComplete and literals[1] and literals or nil
end

---Records the aliases in `local g, s = segue.graphics, segue.screens`, and removes the alias of a
---name that is redeclared with another value.
---@param tokens segue.Token[]
---@param i integer the index of the first declared name
---@param aliases table<string, string>
local function parseAliases(tokens, i, aliases)
  local names = {}
  repeat
    names[#names + 1], i = tokens[i].text, i + 2
    if matchesToken(tokens[i - 1], "<") then i = i + 3 end
  until not (matchesToken(tokens[i - 1], ",") and isName(tokens, i))
  local hasNextValue = matchesToken(tokens[i - 1], "=")
  for _, name in ipairs(names) do
    local qualifiedName, nextIndex = "", i
    if hasNextValue and isName(tokens, i) then
      qualifiedName, nextIndex = parseQualifiedName(tokens, i, aliases)
    end
    hasNextValue, i = hasNextValue and matchesToken(tokens[nextIndex], ","), nextIndex + 1
    local isComplete = hasNextValue
      or not tokens[nextIndex]
      or isName(tokens, nextIndex)
      or matchesToken(tokens[nextIndex], ";")
    aliases[name] = isComplete and qualifiedName:find("^segue%f[.\0]") and qualifiedName or nil
  end
end

---@param script segue.tools.Script
---@param tokens segue.Token[]
---@param i integer the index at which a qualified name starts
---@param aliases table<string, string>
---@param owner string? the table under construction, or "?" for none; nil inside a block
---@return integer nextIndex
local function parseUsage(script, tokens, i, aliases, owner)
  local qualifiedName, nextIndex = parseQualifiedName(tokens, i, aliases)
  local line, isAssignment = tokens[nextIndex - 1].line, matchesToken(tokens[nextIndex], "=")
  local isDefinition = matchesToken(tokens[i - 1], "function")
    or isAssignment and matchesToken(tokens[nextIndex + 1], "function")
  for j = qualifiedName:find("^%?") and i or i + 2, nextIndex - (isDefinition and 3 or 1), 2 do
    script.accessedMembers[tokens[j].text] = true
  end
  if isDefinition or isAssignment then script.assignedNames[qualifiedName] = true end
  local usage = { file = script.path, line = line, callee = qualifiedName } ---@type segue.tools.Usage
  if isDefinition then
    script.functions[#script.functions + 1] = owner
      and {
        owner = qualifiedName:match("^(.*)[.:]") or owner,
        name = tokens[nextIndex - 1].text,
        line = line,
      }
    return nextIndex
  elseif
    isAssignment and (matchesToken(tokens[i - 1], "{") or matchesToken(tokens[i - 1], ","))
  then
    usage.callee, usage.literals = tokens[i].text .. "=", parseLiterals(tokens, nextIndex + 1)
  elseif matchesToken(tokens[nextIndex], "(") or matchesToken(tokens[nextIndex], "{") then
    usage.literals =
      parseLiterals(tokens, matchesToken(tokens[nextIndex], "(") and nextIndex + 1 or nextIndex)
  elseif tokens[nextIndex] and tokens[nextIndex].kind == "string" then
    usage.literals = { tokens[nextIndex].text }
  else
    return nextIndex
  end
  script.usages[#script.usages + 1] = usage
  return nextIndex
end

---@param path string
---@param source string
---@return segue.tools.Script
function scanner.scanScript(path, source)
  ---@type segue.tools.Script
  local script = {
    path = path,
    usages = {},
    stringLines = {},
    accessedMembers = {},
    assignedNames = {},
    functions = {},
  }
  local tokens, aliases = tokenizer.tokenize(source), {}
  local i, blockDepth, braceDepth, tableName = 1, 0, 0, "?"
  while tokens[i] do
    local token, nextIndex = tokens[i], i + 1
    local text = token.text
    if token.kind == "string" then
      local isConcatenated = matchesToken(tokens[i - 1], "..")
        or matchesToken(tokens[nextIndex], "..")
      if not isConcatenated then
        script.stringLines[text] = script.stringLines[text] or token.line
      end
    elseif BLOCK_DEPTH_DELTAS[text] then
      blockDepth = blockDepth + BLOCK_DEPTH_DELTAS[text]
    elseif BRACE_DEPTH_DELTAS[text] then
      braceDepth = braceDepth + BRACE_DEPTH_DELTAS[text]
      if text == "{" and braceDepth == 1 and blockDepth == 0 then
        tableName = i > 2 and matchesToken(tokens[i - 1], "=") and tokens[i - 2].text
          or matchesToken(tokens[i - 1], "return") and ""
          or "?"
      end
    elseif text == "return" then
      local isVariable = isName(tokens, nextIndex) and not tokens[nextIndex + 1]
      if blockDepth == 0 then script.returnedName = isVariable and tokens[nextIndex].text or "" end
    elseif text == "local" then
      if isName(tokens, nextIndex) then parseAliases(tokens, nextIndex, aliases) end
    elseif token.kind == "name" then
      local isTopLevel = blockDepth == (matchesToken(tokens[i - 1], "function") and 1 or 0)
      nextIndex = parseUsage(
        script,
        tokens,
        i,
        aliases,
        isTopLevel and (braceDepth == 1 and tableName or "?") or nil
      )
    end
    i = nextIndex
  end
  return script
end

return scanner
