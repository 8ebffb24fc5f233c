-- The Lua reference, as Markdown: a page for each file of definitions, and an index.
local pages = {}

local NOTICE = "<!-- Made by tools/reference/write from scripts/%s. -->\n"

---@param file string
---@return string
local function stemOf(file)
  return file == "testing/context.lua" and "test" or file:match("([%w_]+)%.lua$")
end

---@param type string
---@return string
local function shorten(type) return (type:gsub("segue%.(%u)", "%1")) end

---@param cells string[]
---@return string
local function row(cells)
  for i, cell in ipairs(cells) do
    cells[i] = cell:gsub("|", "\\|")
  end
  return "| " .. table.concat(cells, " | ") .. " |\n"
end

---@param values reference.Value[]
---@param notes string[] gets their descriptions
---@return string
local function listValues(values, notes)
  local items = {}
  for i, value in ipairs(values) do
    items[i] = (value.name and value.name .. ": " or "") .. shorten(value.type)
    if value.text ~= "" then
      notes[#notes + 1] = ("`%s`: %s."):format(value.name:gsub("%?", ""), value.text)
    end
  end
  return table.concat(items, ", ")
end

---@param member reference.Member
---@return string
local function functionRow(member)
  local notes = { member.text }
  local call = ("**%s**(`%s`)")
    :format(member.name, listValues(member.parameters, notes))
    :gsub("``", "")
  local results = listValues(member.results, notes)
  for _, overload in ipairs(member.overloads) do
    call = ("%s<br>or `%s`"):format(call, shorten(overload):sub(#"fun" + 1))
  end
  return row({ call, results ~= "" and "`" .. results .. "`" or "", table.concat(notes, " ") })
end

---@param owner reference.Owner
---@return string
local function titleOf(owner) return owner.name == "" and "Globals" or shorten(owner.name) end

---@param owner reference.Owner
---@return string
local function anchorOf(owner) return (titleOf(owner):lower():gsub("%.", "")) end

---@param api reference.Api
---@param owner reference.Owner
---@return string
local function section(api, owner)
  local fields, functions, parents = {}, {}, {}
  for _, member in ipairs(owner.members) do
    if member.parameters then
      functions[#functions + 1] = functionRow(member)
    else
      fields[#fields + 1] =
        row({ "`" .. member.name .. "`", "`" .. shorten(member.type) .. "`", member.text })
    end
  end
  for i, name in ipairs(owner.parents) do
    local parent = api.byName[name]
    parents[i] = ("[%s](%s.md#%s)"):format(titleOf(parent), stemOf(parent.file), anchorOf(parent))
  end
  local parts = { "## " .. titleOf(owner) .. "\n" }
  parts[#parts + 1] = owner.text ~= "" and owner.text .. "\n" or nil
  parts[#parts + 1] = parents[1]
    and "It has all that " .. table.concat(parents, " and ") .. " has.\n"
  parts[#parts + 1] = fields[1]
    and "| Field | Type | Is |\n| --- | --- | --- |\n" .. table.concat(fields)
  parts[#parts + 1] = functions[1]
    and "| Function | Returns | Does |\n| --- | --- | --- |\n" .. table.concat(functions)
  return table.concat(parts, "\n")
end

---@param api reference.Api
---@param file string
---@return string page, string indexRow
local function page(api, file)
  local parts, aliases, links =
    { NOTICE:format(file) .. "# Reference: " .. stemOf(file) .. "\n" }, {}, {}
  parts[2] = api.summaries[file] .. " [All pages](README.md).\n"
  for _, owner in ipairs(api.owners) do
    local here = (owner.file or owner.members[1].place:match("[^:]*")) == file
    if here and owner.type then
      aliases[#aliases + 1] = row({ titleOf(owner), "`" .. shorten(owner.type) .. "`", owner.text })
    elseif here then
      parts[#parts + 1] = section(api, owner)
      links[#links + 1] = ("[%s](%s.md#%s)"):format(titleOf(owner), stemOf(file), anchorOf(owner))
    end
  end
  parts[#parts + 1] = aliases[1]
    and "## Aliases\n\n| Name | Type | Is |\n| --- | --- | --- |\n" .. table.concat(aliases)
  return table.concat(parts, "\n"),
    row({ ("[%s](%s.md)"):format(stemOf(file), stemOf(file)), table.concat(links, ", ") })
end

---@param api reference.Api
---@return table<string, string> by file name
function pages.of(api)
  local all, index = {}, {}
  for file in pairs(api.summaries) do
    all[stemOf(file) .. ".md"], index[#index + 1] = page(api, file)
  end
  table.sort(index)
  all["README.md"] = NOTICE:format("types")
    .. "# Lua reference\n\nEvery function, handle and table, as [an editor](../editors.md) sees them. "
    .. "A `?` marks what may be left out.\n\n| Page | Has |\n| --- | --- |\n"
    .. table.concat(index)
  return all
end

return pages
