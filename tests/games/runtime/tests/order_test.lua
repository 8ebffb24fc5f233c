-- Tests determinism: table iteration order, sorting, object ids, time and random seeds.
local harness = require("lib.harness")

local function getKeys(source)
  local keys = {}
  for key in pairs(source) do
    keys[#keys + 1] = key
  end
  return keys
end

local function createSet(keys)
  local set = {}
  for _, key in ipairs(keys) do
    set[key] = true
  end
  return set
end

local function copyShuffled(list)
  local copy = table.move(list, 1, #list, 1, {})
  for i = #copy, 2, -1 do
    local j = math.random(i)
    copy[i], copy[j] = copy[j], copy[i]
  end
  return copy
end

local function createKeyPool(size)
  local keyGenerators = {
    function(i) return i // 6 + 1 end,
    function(i) return "key " .. i end,
    function(i) return ("long"):rep(12) .. i end,
    function(i) return i * 1000 end,
    function(i) return -i / 2 end,
    function() return {} end,
  }
  local keyPool, generatorCount = {}, math.random(#keyGenerators)
  for i = 1, size do
    keyPool[i] = generatorCount == 1 and i
      or keyGenerators[(i - 1) % generatorCount + 1](generatorCount == 6 and i or i * 6)
  end
  return getKeys(createSet(keyPool))
end

test("keys of every type have a fixed order, regardless of insertion order", function(t)
  local texture = segue.assets.texture("dot")
  local orderedKeys =
    { 1, 2, 7, math.maxinteger, -math.huge, -1, 0, 0.5, "", "B", "a", "a\0", "ab" }
  local remainingKeys = { false, true, math.abs, math.sin, texture, {}, function() return t end }
  table.move(remainingKeys, 1, #remainingKeys, #orderedKeys + 1, orderedKeys)
  orderedKeys[#orderedKeys + 1] = coroutine.create(print)
  orderedKeys[#orderedKeys + 1] = segue.graphics.newQuad(0, 0, 1, 1, 1, 1)
  orderedKeys[#orderedKeys + 1] = harness.openScreen(t, "a").screen
  orderedKeys[#orderedKeys + 1] = coroutine.wrap(print)
  orderedKeys[#orderedKeys + 1] = {}
  for _ = 1, 20 do
    local actualKeys = getKeys(createSet(copyShuffled(orderedKeys)))
    t:equal(#actualKeys, #orderedKeys)
    for i, key in ipairs(orderedKeys) do
      assert(rawequal(actualKeys[i], key), i)
    end
  end
end)

test("pairs returns next, and honors __pairs, which may yield", function(t)
  local list = { "a" }
  local iterator, state, initialKey = pairs(list)
  assert(iterator == next and state == list and initialKey == nil)
  t:equal({ next({}) }, {})
  t:equal(select("#", next({})), 1)
  local proxy = setmetatable({}, {
    __pairs = function()
      coroutine.yield()
      return ipairs(list)
    end,
  })
  local resumeThread = coroutine.wrap(getKeys)
  resumeThread(proxy)
  t:equal(resumeThread(), { 1 })
  harness.assertError(t, "table expected", next, 1)
end)

-- Performs a random operation that Lua allows during a traversal: clears or assigns a field, runs a
-- nested traversal or a tick, or checks whether `testTable` is empty.
local function applyRandomOperation(t, testTable, keyPool, key)
  local choice = math.random(12)
  if choice <= 3 then
    testTable[key] = nil
  elseif choice == 4 then
    testTable[keyPool[math.random(#keyPool)]] = nil
  elseif choice == 5 then
    testTable[key] = testTable[key] and 2
  elseif choice == 6 then
    getKeys(testTable)
  elseif choice == 7 then
    t:step()
  elseif choice == 8 then
    for i = 1, 10 do
      next({ [tostring(i)] = 1, b = 2 })
    end
  end
  if math.random(3) == 1 then
    local firstKey = next(testTable)
    assert(firstKey == nil or testTable[firstKey])
  end
  if math.random(300) == 1 then collectgarbage() end
end

local function checkTraversal(t, testTable, keyPool)
  local visitedKeys, iterator = {}, math.random(2) == 1 and pairs(testTable) or next
  for key, value in iterator, testTable do
    assert(
      not visitedKeys[key] and testTable[key] == value,
      "a key was visited twice, or after it was cleared"
    )
    visitedKeys[key] = true
    applyRandomOperation(t, testTable, keyPool, key)
  end
  for _, key in ipairs(keyPool) do
    assert(visitedKeys[key] or not testTable[key], "a key was not visited")
  end
end

test("random traversals visit each key exactly once", { timeout = 120 }, function(t)
  for _ = 1, 300 do
    local keyPool, testTable =
      createKeyPool(math.random(2) == 1 and math.random(20) or math.random(120)), {}
    for _ = 1, 6 do
      for _ = 1, math.random(#keyPool) do
        testTable[keyPool[math.random(#keyPool)]] = 1
        if math.random(10) == 1 then assert(testTable[next(testTable)]) end
      end
      local keys, key = getKeys(testTable), nil
      for i = 1, #keys + 1 do
        key = next(testTable, key)
        assert(key == keys[i], "next and pairs return different key orders")
      end
      for _ = 1, 5 do
        local i = math.random(#keys)
        assert(
          next(testTable, keys[i]) == keys[i + 1],
          "next returns a different key on random access"
        )
      end
      checkTraversal(t, testTable, keyPool)
    end
  end
end)

test("a large table is drained and refilled through next", function(t)
  local queue, removedCount = {}, 0
  for i = 1, 50000 do
    queue["job " .. i] = i
  end
  while next(queue) do
    local key, value = next(queue)
    queue[key], removedCount = nil, removedCount + 1
    if value % 2 == 0 then queue[-value] = 1 end
  end
  t:equal(removedCount, 75000)
end)

test("a large table is drained by loops that break on the first iteration", function(t)
  local set = {}
  for i = 1, 50000 do
    set["item " .. i] = true
  end
  local removedKeys = {}
  for i = 1, 50000 do
    for key in pairs(set) do -- luacheck: ignore 512
      set[key], removedKeys[i] = nil, key
      break
    end
  end
  t:equal({ set, #removedKeys, removedKeys[2] }, { {}, 50000, "item 10" })
end)

test("a traversal does not prevent weak keys from being collected", function(t)
  local weakTable = setmetatable({}, { __mode = "k" })
  for _ = 1, 100 do
    weakTable[{}] = true
  end
  getKeys(weakTable)
  next(weakTable, next(weakTable))
  collectgarbage()
  t:equal(next(weakTable), nil)
end)

test("drawing does not affect key order, random numbers or object ids", function(t)
  local testTable
  harness.openDrawScreen(t, function()
    next(testTable)
    math.random()
    tostring({})
  end)
  local function runScenario(shouldDraw)
    math.randomseed(5)
    testTable = {}
    for i = 1, 100 do
      testTable["key " .. math.random(1e6)] = i
      if shouldDraw then t:texts() end
    end
    local startId = tonumber(tostring({}):sub(8))
    if shouldDraw then t:texts() end
    return getKeys(testTable), tonumber(tostring({}):sub(8)) - startId
  end
  t:equal({ runScenario(true) }, { runScenario(false) })
end)

test("sort is stable at every length, and honors metamethods", function(t)
  for length = 0, 300, 7 do
    local list = {}
    for i = 1, length do
      list[i] = { rank = math.random(5), i = i }
    end
    local proxy = setmetatable(
      {},
      { __index = list, __newindex = list, __len = function() return length end }
    )
    table.sort(proxy, function(a, b) return a.rank < b.rank end)
    for i = 2, length do
      local a, b = list[i - 1], list[i]
      assert(a.rank < b.rank or a.rank == b.rank and a.i < b.i)
    end
  end
  local mixedValues = { 3, 1, "2" }
  harness.assertError(t, "attempt to compare", table.sort, mixedValues)
  t:equal(mixedValues, { 3, 1, "2" })
end)

test("objects are formatted with an object id instead of an address", function(t)
  local a, b = {}, setmetatable({}, { __name = "Thing" })
  t:equal(("%d%% %s %5s %p"):format(1, a, b, a), "1% table: 0x00000001 Thing: 0x00000002 0x1")
  t:equal(tostring(setmetatable({}, { __tostring = function() return "custom" end })), "custom")
  t:equal(tostring(segue.assets.texture("dot")), "Texture: assets/dot.png")
end)

test("getTime is derived from the tick count", function(t)
  t:step(90)
  t:near({ segue.getTick(), segue.getTime() }, { 90, 1.5 })
end)

test(
  "a test sets its size, locale and seed",
  { size = { 240, 160 }, locale = "pt-BR", seed = 42 },
  function(t)
    t:equal({ segue.window.getDensity(), segue.locale.get() }, { 2, "pt-BR" })
    local firstNumber = math.random(0)
    math.randomseed(42)
    t:equal(math.random(0), firstNumber)
  end
)
