return { menu = { play = "開始" } }
