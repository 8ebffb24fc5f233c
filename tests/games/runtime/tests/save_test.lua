-- Tests segue.save, and mocking the host.
local harness = require("lib.harness")
local save = segue.save

local function writeAndRead(value)
  assert(save.write("slot", value))
  return save.read("slot")
end

local EDGE_CASE_VALUES = {
  0,
  -0.0,
  0.1,
  1e308,
  5e-324,
  2 ^ 53,
  math.mininteger,
  math.maxinteger,
  1 / 0,
  -1 / 0,
  true,
  false,
  "",
  "nil",
  "true",
  'é\0"\\\n\r\255',
  "\\010",
}

local function generateValue(depth)
  local choice = math.random(depth > 3 and 3 or 5)
  if choice == 1 then return EDGE_CASE_VALUES[math.random(#EDGE_CASE_VALUES)] end
  if choice == 2 then return (math.random() - 0.5) * 10.0 ^ math.random(-20, 20) end
  if choice == 3 then return math.random(-3, 9) end
  local result = {}
  for _ = 1, math.random(0, 6) do
    result[math.random(2) == 1 and #result + 1 or generateValue(9)] = generateValue(depth + 1)
  end
  return result
end

local function assertIdentical(t, a, b)
  t:equal(
    { type(a), math.type(type(a) == "number" and a or 0) },
    { type(b), math.type(type(b) == "number" and b or 0) }
  )
  if type(a) == "number" then t:equal(("%a"):format(a), ("%a"):format(b)) end
  for key, value in pairs(type(a) == "table" and a or {}) do
    assertIdentical(t, value, b[key])
  end
end

test("any serializable table round-trips exactly", function(t)
  t:equal(save.read("slot"), nil)
  for _ = 1, 500 do
    local value = { generateValue(1), generateValue(1) }
    local restoredValue = writeAndRead(value)
    t:equal(restoredValue, value)
    assertIdentical(t, value, restoredValue)
  end
  local nan = writeAndRead({ 0 / 0 })[1]
  assert(nan ~= nan)
end)

test("shared references are preserved, including in cycles and as keys", function()
  local item = {}
  local value = { item, item, [item] = 3 }
  item.owner = value
  local restoredValue = writeAndRead(value)
  assert(
    restoredValue[1] == restoredValue[2]
      and restoredValue[restoredValue[1]] == 3
      and restoredValue[1].owner == restoredValue
  )
end)

test(
  "an unserializable value or invalid slot name is rejected, and the slot is unchanged",
  function(t)
    save.write("slot", { isOriginal = true })
    harness.assertError(
      t,
      "the value at .a[2] is a function",
      save.write,
      "slot",
      { a = { 1, print } }
    )
    local nestedTable = {}
    for _ = 1, 300 do
      nestedTable = { nestedTable }
    end
    harness.assertError(t, "nested more than 200 levels deep", save.write, "slot", nestedTable)
    for _, slot in ipairs({ "../x", "a/b", "a\\b", "", ".hidden", "a\0" }) do
      harness.assertError(t, "`slot` must start with a letter, digit or '_'", save.write, slot, {})
    end
    t:equal(save.read("slot"), { isOriginal = true })
  end
)

test("a test can mock host messages and suspension", function(t)
  local screen = harness.openScreen(t, "a", {}, {
    message = function(self, name, value) segue.host.send(name .. "!", { value, self.screen.name }) end,
    suspend = function(self) self.isSuspended = true end,
  })
  t:message("ping", 4)
  t:settle()
  t:suspend()
  t:equal(
    { t:messages(), t:messages(), screen.isSuspended },
    { { { name = "ping!", value = { 4, "a" } } }, {}, true }
  )
end)
