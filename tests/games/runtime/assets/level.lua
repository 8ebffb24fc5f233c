return { waves = { 3, 5 }, name = ("x"):rep(2) }
