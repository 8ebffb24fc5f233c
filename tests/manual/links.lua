-- Checks that each relative link in the manual targets an existing file and, if it has an anchor,
-- an existing heading.
local common = dofile(arg[2] .. "/tests/manual/common.lua")

local function hasHeading(text, anchor)
  for heading in ("\n" .. text):gmatch("\n#+ ([^\n]+)") do
    if heading:lower():gsub("[^%w _\128-\255-]", ""):gsub(" ", "-") == anchor then return true end
  end
  return false
end

local brokenLinks, linkCount = {}, 0
for page in common.iteratePages() do
  local path = common.sourceDirectory .. "/" .. page
  for target, anchor in
    common.readFile(path):gsub("\n```.-\n```", ""):gmatch("%]%(([%w_./-]*)#?([^):]*)%)")
  do
    local isReadable, text =
      pcall(common.readFile, target == "" and path or path:match("^.*/") .. target)
    if not isReadable or anchor ~= "" and not hasHeading(text, anchor) then
      brokenLinks[#brokenLinks + 1] = ("%s: %s#%s"):format(page, target, anchor)
    end
    linkCount = linkCount + 1
  end
end
assert(linkCount > 100 and not brokenLinks[1], table.concat(brokenLinks, "\n"))
