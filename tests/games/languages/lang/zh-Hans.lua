return { menu = { play = "开始" } }
