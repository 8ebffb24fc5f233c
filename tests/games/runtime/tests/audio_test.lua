-- Tests segue.audio: sound lifetimes, screen music and the voice limit.
local harness = require("lib.harness")
local audio = segue.audio

-- Creates a WAV file at `path` that contains 0.5 seconds of silence.
local function addSound(t, path)
  local formatChunk =
    string.pack("<c4s4", "fmt ", string.pack("<I2I2I4I4I2I2", 1, 1, 8000, 8000, 1, 8))
  t:edit(
    path,
    string.pack(
      "<c4s4",
      "RIFF",
      "WAVE" .. formatChunk .. string.pack("<c4s4", "data", ("\128"):rep(4000))
    )
  )
end

test("a sound plays for its duration in ticks, and outlives its screen unless it loops", function(t)
  addSound(t, "a.wav")
  local screen = harness.openScreen(t, "a", {}, {
    load = function(self)
      self.normalVoice, self.fastVoice = audio.play("a.wav"), audio.play("a.wav", { pitch = 2 })
      self.loopingVoice = audio.play(segue.assets.sound("a.wav"), { loop = true })
    end,
  })
  segue.screens.pop()
  t:step(29)
  t:equal({
    screen.normalVoice:isPlaying(),
    screen.fastVoice:isPlaying(),
    screen.loopingVoice:isPlaying(),
  }, { true, false, false })
  t:step()
  t:equal({ screen.normalVoice:isPlaying(), segue.assets.stats().count }, { false, 0 })
  t:equal({ t:sounds(), t:sounds() }, { { "a.wav", "a.wav", "a.wav" }, {} })
end)

test("the topmost screen that sets `music` selects the track", function(t)
  addSound(t, "a.wav")
  harness.openScreen(t, "title", { music = "a.wav" })
  harness.openScreen(t, "popup", { kind = "popup" })
  harness.openScreen(t, "sameMusic", { music = "a.wav" })
  t:equal({ t:music(), t:sounds() }, { "a.wav", { "a.wav" } })
  harness.openScreen(t, "silent", { music = false })
  t:equal(t:music(), nil)
  segue.screens.pop()
  t:step()
  t:equal(t:music(), "a.wav")
end)

test("the voice limit evicts the oldest sound that does not loop", function(t)
  addSound(t, "a.wav")
  local loopingVoice, firstVoice, secondVoice =
    audio.play("a.wav", { loop = true }), audio.play("a.wav"), audio.play("a.wav")
  for _ = 1, 62 do
    audio.play("a.wav")
  end
  t:equal(
    { loopingVoice:isPlaying(), firstVoice:isPlaying(), secondVoice:isPlaying() },
    { true, false, true }
  )
  loopingVoice:stop(0.1)
  t:step(5)
  t:equal(loopingVoice:isPlaying(), true)
  t:step(2)
  t:equal(loopingVoice:isPlaying(), false)
end)

test("an invalid sound or option reports its cause", function(t)
  addSound(t, "a.wav")
  harness.assertError(t, "cannot decode 'main.lua': no valid WAV", audio.play, "main.lua")
  harness.assertError(t, "did you mean 'volume'?", audio.play, "a.wav", { volme = 1 })
  harness.assertError(t, "`pitch` must be 0.0625 to 16, got 0", audio.play, "a.wav", { pitch = 0 })
  harness.assertError(t, "`volume` must be 0 to 16", audio.setVolume, "music", 0 / 0)
  t:equal({ t:sounds(), audio.getVolume("music") }, { {}, 1 })
end)
