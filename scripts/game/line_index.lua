-- Finds the source line of each field of a table constructor; tables keep no source locations.
local tokenizer = require("game.tokenizer")

local lineIndex = {}

local matchesToken = tokenizer.matchesToken

---@class segue.lines.Entry
---@field path any[]
---@field line integer

---A node of a trie of entry paths in reverse order (last key first).
---@class segue.lines.Node
---@field children table<any, segue.lines.Node>
---@field line integer
---@field detachedLine? integer the line in a constructor outside the `return` expression

---@type table<segue.lines.Entry[], segue.lines.Node>
local trieCache = setmetatable({}, { __mode = "k" })

---Returns the key assigned at `tokens[index]`, in the form `name =` or `["name"] =`, or nil.
---@param tokens segue.Token[]
---@param index integer
---@return string?
local function getAssignedKey(tokens, index)
  if tokens[index].kind == "name" and matchesToken(tokens[index + 1], "=") then
    return tokens[index].text
  end
  if
    matchesToken(tokens[index], "[")
    and matchesToken(tokens[index + 2], "]")
    and matchesToken(tokens[index + 3], "=")
  then
    return tokens[index + 1].text
  end
  return nil
end

---Lists the key path and line of every field of every table constructor in `source`.
---@param source string
---@return segue.lines.Entry[]
function lineIndex.listFields(source)
  local tokens, entries = tokenizer.tokenize(source), {}
  local path = { "" } ---@type (string|integer)[]
  local itemCounts, parenthesisDepths, depth = { 0 }, { 0 }, 1
  local isFieldStart = false
  for i, token in ipairs(tokens) do
    local key = getAssignedKey(tokens, i) ---@type string|integer?
    if isFieldStart and not key and not matchesToken(token, "}") then
      itemCounts[depth] = itemCounts[depth] + 1
      key = itemCounts[depth]
    end
    if depth == 1 and token.kind == "name" and token.text == "return" then key = "" end
    if key then
      path[depth] = key
      entries[#entries + 1] = { path = table.move(path, 1, depth, 1, {}), line = token.line }
    end
    if matchesToken(token, "{") then
      depth = depth + 1
      path[depth], itemCounts[depth], parenthesisDepths[depth] = "", 0, 0
    elseif matchesToken(token, "}") then
      depth = math.max(1, depth - 1)
    elseif matchesToken(token, "(") or matchesToken(token, ")") then
      parenthesisDepths[depth] = parenthesisDepths[depth] + (matchesToken(token, "(") and 1 or -1)
    end
    local isSeparator = (matchesToken(token, ",") or matchesToken(token, ";"))
      and parenthesisDepths[depth] == 0
    isFieldStart = depth > 1 and (matchesToken(token, "{") or isSeparator)
  end
  return entries
end

---@param entries segue.lines.Entry[]
---@return segue.lines.Node
local function buildSuffixTrie(entries)
  local root = { children = {}, line = 1 } ---@type segue.lines.Node
  for _, entry in ipairs(entries) do
    local node = root
    for i = #entry.path, 1, -1 do
      local key = entry.path[i]
      node.children[key] = node.children[key] or { children = {}, line = entry.line }
      node = node.children[key]
      if entry.path[1] ~= "" then node.detachedLine = node.detachedLine or entry.line end
    end
  end
  return root
end

---Returns the line of the entry that shares the longest suffix with `path`. For a missing field,
---returns the line of the enclosing table.
---@param entries segue.lines.Entry[]
---@param path any[]
---@return integer
function lineIndex.findLine(entries, path)
  trieCache[entries] = trieCache[entries] or buildSuffixTrie(entries)
  for length = #path, 0, -1 do
    local node, line = trieCache[entries], nil
    for i = length, 0, -1 do
      node = node.children[i == 0 and "" or path[i]]
      if not node then break end
      -- A partial suffix may match only a constructor outside the `return` expression.
      line = i == 0 and node.line or node.detachedLine or line
    end
    if line then return line end
  end
  return 1
end

return lineIndex
