-- A Lua tokenizer, for static analysis of source text.
local tokenizer = {}

---@class segue.Token
---@field text string for a string literal, its value without the quotes
---@field kind "name"|"string"|"other"
---@field line integer

---@param source string
---@param offset integer the byte offset of a possible opening long bracket
---@return integer? endOffset
local function findLongBracketEnd(source, offset)
  local equalSigns = source:match("^%[(=*)%[", offset)
  return equalSigns and select(2, source:find("]" .. equalSigns .. "]", offset, true))
end

---@param source string
---@param offset integer the byte offset of the opening quote
---@return integer endOffset
local function findQuotedStringEnd(source, offset)
  local delimiterPattern = "[\\" .. source:sub(offset, offset) .. "]"
  local endOffset = source:find(delimiterPattern, offset + 1)
  while endOffset and source:sub(endOffset, endOffset) == "\\" do
    endOffset = source:find(delimiterPattern, endOffset + 2)
  end
  return endOffset or #source
end

---@param source string
---@param offset integer
---@param firstCharacter string the character at `offset`, which must not start a name
---@return integer endOffset
---@return ("string"|"other")? kind nil for a comment
local function scanToken(source, offset, firstCharacter)
  if firstCharacter == '"' or firstCharacter == "'" then
    return findQuotedStringEnd(source, offset), "string"
  end
  if firstCharacter == "-" and source:find("^%-%-", offset) then
    return findLongBracketEnd(source, offset + 2)
      or (source:find("\n", offset, true) or #source + 1) - 1
  end
  local endOffset = firstCharacter == "[" and findLongBracketEnd(source, offset)
  if endOffset then return endOffset, "string" end
  local _, operatorEnd = source:find(firstCharacter == "." and "^%.+" or "^[=~<>]=", offset)
  return operatorEnd or offset, "other"
end

---@param literal string the source text, including its quotes or long brackets
---@return string
local function parseStringLiteral(literal)
  local chunk = literal:find("[\\[]") and load("return " .. literal, "", "t", {})
  return chunk and chunk() or literal:sub(2, -2)
end

---@param source string
---@return segue.Token[]
function tokenizer.tokenize(source)
  if source:find("\r", 1, true) then source = source:gsub("\r\n?", "\n") end
  local tokens, tokenCount, line, nextOffset = {}, 0, 1, 1
  local lineEnd = source:find("\n", 1, true)
  while true do
    local offset = source:find("[!-~]", nextOffset)
    if not offset then return tokens end
    while lineEnd and lineEnd < offset do
      line, lineEnd = line + 1, source:find("\n", lineEnd + 1, true)
    end
    local text, kind = source:match("^[%w_]+", offset), "name" ---@type string, string?
    if text then
      nextOffset = offset + #text
    else
      local endOffset
      endOffset, kind = scanToken(source, offset, source:sub(offset, offset))
      text, nextOffset = source:sub(offset, endOffset), endOffset + 1
    end
    if kind then
      tokenCount = tokenCount + 1
      tokens[tokenCount] =
        { text = kind == "string" and parseStringLiteral(text) or text, kind = kind, line = line }
    end
  end
end

---Returns whether `token` is the name or operator `text`. A string literal never matches.
---@param token segue.Token?
---@param text string
---@return boolean
function tokenizer.matchesToken(token, text)
  return token ~= nil and token.text == text and token.kind ~= "string"
end

return tokenizer
