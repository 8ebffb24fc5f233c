return { ["menu.play"] = "Bora jogar" }
