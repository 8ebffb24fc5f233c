---@meta
-- segue.audio, sounds and voices.

---@class segue.Sound
local Sound = {}

---Returns the duration of the sound in seconds.
---@return number seconds
function Sound:getDuration() end

---Returns the number of channels: 1 for mono or 2 for stereo.
---@return integer
function Sound:getChannelCount() end

---Returns the sample rate in Hz.
---@return integer
function Sound:getSampleRate() end

---Loads a WAV, Ogg, FLAC or MP3 file by asset name or path.
---@param nameOrPath string
---@return segue.Sound
function segue.assets.sound(nameOrPath) end

---One playback of a sound. After the playback ends, `stop` and the setters have no effect.
---@class segue.Voice
local Voice = {}

---Returns whether the voice is still playing.
---@return boolean
function Voice:isPlaying() end

---Stops the voice, with an optional fade-out.
---@param fadeSeconds? number the fade-out duration, 0 to 3600; default 0
function Voice:stop(fadeSeconds) end

---Sets the voice's volume, from 0 to 16.
---@param volume number
function Voice:setVolume(volume) end

---Sets the voice's playback speed factor, from 1/16 to 16.
---@param pitch number
function Voice:setPitch(pitch) end

---Sets the voice's stereo position, from -1 (left) to 1 (right).
---@param pan number
function Voice:setPan(pan) end

---@class segue.audio
segue.audio = {}

---Plays `sound`, which is a handle, an asset name or a path. Raises an error inside `draw`. The
---default options are `volume` 1, `pitch` 1, `pan` 0, `loop` false and `group` "effects".
---@param sound segue.Sound|string
---@param options? { volume?: number, pitch?: number, pan?: number, loop?: boolean, group?: string }
---@return segue.Voice
function segue.audio.play(sound, options) end

---Sets the volume of the sound group `group`, from 0 to 16. The group "master" scales all groups.
---@param group string
---@param volume number
function segue.audio.setVolume(group, volume) end

---Returns the volume of the sound group `group`, from 0 to 16.
---@param group string
---@return number
function segue.audio.getVolume(group) end
