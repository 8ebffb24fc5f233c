local harness = require("lib.harness")

return harness.recordCalls({})
