-- Parses the annotations in scripts/types, to generate arguments that pass a binding's checks.
local types = { signatures = {}, classes = {}, aliases = {}, memberNames = {} }

-- Splits `text` at each `separator` that is outside all brackets.
function types.splitTopLevel(text, separator)
  local parts, depth, startOffset = {}, 0, 1
  for offset, character in text:gmatch("()([%p ])") do
    depth = depth + (character:find("[{(<[]") and 1 or character:find("[})>%]]") and -1 or 0)
    if depth == 0 and character == separator then
      parts[#parts + 1], startOffset =
        text:sub(startOffset, offset - 1):match("^%s*(.-)%s*$"), offset + 1
    end
  end
  parts[#parts + 1] = text:sub(startOffset):match("^%s*(.-)%s*$")
  return parts
end

local function stripDescription(text)
  return types.splitTopLevel(text:gsub("%s*([|:])%s+", "%1"), " ")[1]
end

function types.parseField(text)
  local name, optionalMarker, remainder = text:match("^([%w_.%[%]]+)(%??):?%s*(.*)$")
  return {
    name = name,
    isOptional = optionalMarker == "?",
    type = stripDescription(remainder or "any"),
  }
end

local function appendToIndex(index, key, item)
  index[key] = index[key] or {}
  table.insert(index[key], item)
end

local function parseDefinitions(source)
  local class, alias
  local signature = { parameters = {} }
  for line in source:gmatch("[^\n]+") do
    local tag, remainder = line:match("^%-%-%-[@]?([%a|]+) ?(.*)$")
    local name = line:match("^function [%w_.]-[.:]?([%w_]+)%(")
    if tag == "class" then
      class = { parents = remainder:match(":%s*(.*)") or "", fields = {} }
      types.classes[remainder:match("[%w_.]+")] = class
    elseif tag == "field" then
      table.insert(class.fields, types.parseField(remainder))
      table.insert(types.memberNames, types.parseField(remainder).name)
    elseif tag == "alias" then
      alias = remainder:match("%S+")
      types.aliases[alias] = stripDescription(remainder:match("%S+%s*(.*)"))
    elseif tag == "generic" then
      types.aliases[remainder:match("%w+")] = remainder:match(":%s*(%S+)")
    elseif tag == "|" then
      types.aliases[alias] = (types.aliases[alias] .. "|" .. stripDescription(remainder)):gsub(
        "^|",
        ""
      )
    elseif tag == "param" then
      table.insert(signature.parameters, types.parseField(remainder))
    elseif tag == "return" then
      signature.returnType = signature.returnType or stripDescription(remainder):match("[%w_.]+")
    elseif tag == "overload" then
      signature.overloads = signature.overloads or {}
      table.insert(signature.overloads, remainder:match("%b()"):sub(2, -2))
    elseif name then
      signature.name, signature.isMethod = line:match("^function ([^(]+)"), line:find(":") ~= nil
      appendToIndex(types.signatures, name, signature)
      for _, overload in ipairs(signature.overloads or {}) do
        local overloadSignature = setmetatable({ parameters = {} }, { __index = signature })
        for _, parameter in ipairs(types.splitTopLevel(overload, ",")) do
          if parameter:find("^[%w_.]") and not parameter:find("^self") then
            table.insert(overloadSignature.parameters, types.parseField(parameter))
          end
        end
        appendToIndex(types.signatures, name, overloadSignature)
      end
      table.insert(types.memberNames, name)
      signature = { parameters = {} }
    end
  end
end

function types.loadDefinitions(path)
  local file <close> = assert(io.open(path))
  local source = file:read("a")
  -- Skip a file with a named @meta tag, which describes a built-in script module.
  if not source:find("^%-%-%-@meta %S") then parseDefinitions(source) end
end

return types
