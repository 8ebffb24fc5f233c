return { languageName = "Português", menu = { play = "Jogar", quit = "Sair" } }
