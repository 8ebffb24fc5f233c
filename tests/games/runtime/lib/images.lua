-- Generates image files in memory, for tests to add to the game with `t:edit`.
local images = {}

-- Returns a TGA file. `getColor(x, y)` returns red, green, blue and an optional alpha, from 0 to
-- 255.
function images.encodeTga(width, height, getColor)
  local parts = { ("<BBBI2I2BI2I2I2I2BB"):pack(0, 0, 2, 0, 0, 0, 0, 0, width, height, 32, 0x28) }
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local r, g, b, a = getColor(x, y)
      parts[#parts + 1] = string.char(b, g, r, a or 255)
    end
  end
  return table.concat(parts)
end

-- Returns a TGA file of `size` by `size` pixels, whose quadrants are red (top left), green (top
-- right), blue (bottom left) and white (bottom right).
function images.createQuadrantImage(size)
  return images.encodeTga(size, size, function(x, y)
    local isRight, isBottom = x >= size // 2, y >= size // 2
    return isRight == isBottom and 255 or 0, isRight and 255 or 0, isBottom and 255 or 0
  end)
end

local BASE64_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

function images.encodeBase64(bytes)
  return (
    bytes:gsub("..?.?", function(group)
      local bits, text = (">I3"):unpack(group .. "\0\0"), ""
      for i = 0, 3 do
        local index = (bits >> (18 - 6 * i) & 63) + 1
        text = text .. (i > #group and "=" or BASE64_ALPHABET:sub(index, index))
      end
      return text
    end)
  )
end

return images
